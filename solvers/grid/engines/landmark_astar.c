/* A* with the landmark heuristic (ALT: Goldberg and Harrelson, 2005), measured in the symmetric
 * lengths of landmarks.h. The shortest path by those lengths is also the cheapest.
 *
 * The heuristic is consistent, so a cell's length is final when it is first popped, and the goal's
 * is optimal. Also, a step raises the estimate by at most twice its own length. So the open list
 * can be a small ring of buckets, one for each estimate, and a cell needs no stored length. */
#include "grid/engines/path_engines.h"

#include "grid/terrain/cell_pages.h"

typedef struct {
    uint32_t cell : 29;
    uint32_t direction : 2; /* of the step into it */
    uint32_t bound;         /* its heuristic */
} entry;

typedef PZ_ARRAY(entry) bucket;

typedef struct {
    path_search *search;
    const terrain *terrain;
    const landmarks *landmarks;
    const narrow_row *goal;
    cell_pages entered; /* a byte for each cell: 0, or once it is popped 1 + its direction */
    bucket *ring;
    uint64_t mask;     /* the number of buckets, less one */
    uint64_t estimate; /* of the bucket that is being emptied */
    size_t waiting;    /* entries in the ring */
} engine;

/* `estimate` is the cell's, but for its own cost and its heuristic, which are added here. */
static inline bool push(engine *e, pz_pos at, unsigned direction, uint64_t estimate) {
    unsigned cost = (unsigned)cost_at(e->terrain, at);
    if (cost == 0) {
        return true;
    }
    size_t cell = grid_index(&e->terrain->grid, at);
    const uint8_t *page = page_of(&e->entered, cell);
    if (page && page[cell % PAGE_CELLS]) {
        return true;
    }
    unsigned bound = e->landmarks->narrow_bound(&e->landmarks->narrow[cell], e->goal);
    bucket *b = &e->ring[(estimate + cost + bound) & e->mask];
    e->waiting++;
    return PZ_APPEND(e->search->arena, b, ((entry){cell & 0x1FFFFFFF, direction & 3, bound}));
}

static bool expand(engine *e, entry from, pz_pos at) {
    const pz_grid *grid = &e->terrain->grid;
    const narrow_row *row = &e->landmarks->narrow[from.cell];
    __builtin_prefetch(at.row > 0 ? row - grid->cols : row);
    __builtin_prefetch(at.row + 1 < grid->rows ? row + grid->cols : row);
    uint64_t estimate = e->estimate - from.bound + (unsigned)cost_at(e->terrain, at);
    bool pushed = true;
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        pushed &= push(e, neighbour(at, direction), (unsigned)direction, estimate);
    }
    return pushed;
}

static pz_pos cell_before(void *self, pz_pos cell) {
    const engine *e = self;
    size_t index = grid_index(&e->terrain->grid, cell);
    const uint8_t *page = page_of(&e->entered, index);
    return step_from(cell, opposite(page ? page[index % PAGE_CELLS] - 1 : 0));
}

static search_end run(engine *e, pz_pos goal) {
    path_search *s = e->search;
    pz_budget *budget = s->arena->budget;
    int cols = e->terrain->grid.cols;
    double ends = cost_at(e->terrain, goal) - cost_at(e->terrain, s->start);
    while (e->waiting > 0) {
        bucket *b = &e->ring[e->estimate & e->mask];
        if (b->count == 0) {
            e->estimate++;
            pz_report_bound(budget, ((double)e->estimate + ends) / 2);
            continue;
        }
        entry next = b->items[--b->count];
        e->waiting--;
        uint8_t *page = touch_page(&e->entered, next.cell);
        if (!page) {
            return SEARCH_STOPPED;
        }
        if (page[next.cell % PAGE_CELLS]) {
            continue;
        }
        page[next.cell % PAGE_CELLS] = (uint8_t)(1 + next.direction);
        pz_pos at = {(int)next.cell / cols, (int)next.cell % cols};
        if (same_cell(at, goal)) {
            s->cost = ((double)e->estimate + ends) / 2;
            return trace_back(s, goal, cell_before, e);
        }
        budget->progress.expanded++;
        if (!spend_on_search(s, 16) || !note_explored(s, at) || !expand(e, next, at)) {
            return SEARCH_STOPPED;
        }
    }
    return SEARCH_EXHAUSTED;
}

search_end pz_grid_landmark_astar(path_search *search, const landmarks *table) {
    const terrain *t = search->terrain;
    pz_pos goal = search->goals.items[0];
    engine e = {.search = search,
                .terrain = t,
                .landmarks = table,
                .goal = &table->narrow[grid_index(&t->grid, goal)],
                .mask = 1};
    while ((double)e.mask < 4 * t->greatest) {
        e.mask = 2 * e.mask + 1;
    }
    e.ring = PZ_NEW_ZEROED(search->arena, bucket, e.mask + 1);
    e.estimate = table->narrow_bound(&table->narrow[grid_index(&t->grid, search->start)], e.goal);
    uint64_t start_cost = (uint64_t)cost_at(t, search->start);
    if (!e.ring || !cell_pages_open(&e.entered, search->arena, grid_cells(&t->grid), PAGE_CELLS) ||
        !push(&e, search->start, 0, -start_cost)) {
        return SEARCH_STOPPED;
    }
    return run(&e, goal);
}
