/* A* under narrow landmarks, on the lengths that landmarks.h defines. Its bound is consistent, so
 * the first time that a cell comes up is final, and a step raises the estimate by at most twice its
 * own length. So a ring of buckets is the queue, and a cell needs no stored cost. */
#include "grid/pages.h"
#include "grid/prepared_map.h"

typedef struct {
    uint32_t cell : 29, direction : 2;
    uint32_t bound;
} entry;

typedef PZ_ARRAY(entry) bucket;

typedef struct {
    grid_search *search;
    const pz_grid *grid;
    const landmarks *landmarks;
    const narrow_row *goal;
    pages entered; /* a byte a cell: 1 + the direction, once it has come up */
    bucket *ring;
    uint64_t mask, estimate;
    size_t waiting;
} engine;

static unsigned cost_of(const pz_grid *grid, size_t cell) {
    return (unsigned)pz_grid_cost(grid, cell);
}

static inline bool queue(engine *e, size_t cell, unsigned direction, unsigned length_less_bound) {
    const uint8_t *page = page_of(&e->entered, cell);
    unsigned cost = cost_of(e->grid, cell);
    if (cost == 0 || (page && page[cell % PAGE_CELLS])) {
        return true;
    }
    const narrow_row *row = &e->landmarks->narrow[cell];
    unsigned bound = e->landmarks->narrow_bound(row, e->goal);
    bucket *b = &e->ring[(e->estimate + length_less_bound + cost + bound) & e->mask];
    e->waiting++;
    return PZ_APPEND(e->search->arena, b, ((entry){cell & 0x1FFFFFFF, direction & 3, bound}));
}

static bool expand(engine *e, entry from) {
    size_t cols = (size_t)e->grid->cols;
    size_t cell = from.cell;
    size_t col = (uint32_t)cell % (uint32_t)cols;
    bool has_above = cell >= cols;
    bool has_below = cell + cols < grid_cells(e->grid);
    const narrow_row *row = &e->landmarks->narrow[cell];
    __builtin_prefetch(has_above ? row - cols : row);
    __builtin_prefetch(has_below ? row + cols : row);
    unsigned base = cost_of(e->grid, cell) - from.bound;
    return (col == 0 || queue(e, cell - 1, LEFT, base)) &&
           (col + 1 == cols || queue(e, cell + 1, RIGHT, base)) &&
           (!has_above || queue(e, cell - cols, UP, base)) &&
           (!has_below || queue(e, cell + cols, DOWN, base));
}

static int direction_into(const void *self, pz_pos cell) {
    const engine *e = self;
    size_t index = grid_index(e->grid, cell);
    const uint8_t *page = page_of(&e->entered, index);
    return page ? page[index % PAGE_CELLS] - 1 : 0;
}

static search_end run(engine *e, size_t goal) {
    grid_search *s = e->search;
    pz_budget *budget = s->arena->budget;
    double ends = grid_cost(e->grid, s->goals[0]) - grid_cost(e->grid, s->start);
    while (e->waiting > 0) {
        bucket *b = &e->ring[e->estimate & e->mask];
        if (b->count == 0) {
            pz_report_bound(budget, ((double)++e->estimate + ends) / 2);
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
        if (next.cell == goal) {
            s->cost = ((double)e->estimate + ends) / 2;
            return trace_back(s, s->goals[0], direction_into, e);
        }
        budget->progress.expanded++;
        if ((s->lists_explored && !note_explored(s, (pz_pos){(int)next.cell / e->grid->cols,
                                                             (int)next.cell % e->grid->cols})) ||
            !pz_spend(budget, 16) || !expand(e, next)) {
            return SEARCH_STOPPED;
        }
    }
    return SEARCH_EXHAUSTED;
}

search_end pz_grid_landmark_search(grid_search *search) {
    const pz_grid *grid = &search->terrain->grid;
    const landmarks *l = &search->map->landmarks;
    size_t start = grid_index(grid, search->start);
    size_t goal = grid_index(grid, search->goals[0]);
    engine e = {
        .search = search, .grid = grid, .landmarks = l, .goal = &l->narrow[goal], .mask = 1};
    while ((double)e.mask < 4 * search->terrain->greatest) {
        e.mask = 2 * e.mask + 1;
    }
    e.ring = PZ_NEW_ZEROED(search->arena, bucket, e.mask + 1);
    bool ready = e.ring && pages_open(&e.entered, search->arena, grid_cells(grid), PAGE_CELLS) &&
                 queue(&e, start, 0, -cost_of(grid, start));
    e.estimate = l->narrow_bound(&l->narrow[start], e.goal);
    return ready ? run(&e, goal) : SEARCH_STOPPED;
}
