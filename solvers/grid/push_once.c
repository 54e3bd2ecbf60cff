/* Dijkstra's search for small whole costs, on a ring of buckets with one bucket a distance.
 *
 * With four neighbours a cell costs the same from every side, so the first time that Dijkstra's
 * order touches it is the cheapest. Each cell is therefore queued once, needs no stored distance,
 * and its cost byte can be overwritten with the direction it was entered by. Whether a neighbour
 * is fresh is a coin toss to the processor, so the loop queues without branching: it always
 * writes the cell, and advances the bucket's end only for a fresh one. */
#include "grid/sweep.h"

enum { RING = 256, FIRST_CAPACITY = 64, CELLS_BETWEEN_POLLS = 4096 };

/* Every bucket in use has room for one more cell. */
typedef struct {
    int *tail[RING], *limit[RING], *first[RING];
    unsigned mask; /* the buckets in use, less one */
} ring;

/* A cell that has been reached holds this plus the direction of the step into it. */
enum { ENTERED_BY = MAX_SMALL_COST + 1 };

typedef struct {
    pz_arena *arena;
    const pz_grid *grid;
    pz_frame frame;
    uint8_t *marks;
    grid_search *listing; /* optional: wants the cells that are explored */
    double *costs;        /* optional: wants the cost of every cell */
} engine;

static bool enlarge(pz_arena *arena, ring *r, unsigned bucket) {
    size_t count = r->first[bucket] ? (size_t)(r->tail[bucket] - r->first[bucket]) : 0;
    size_t capacity = count ? 2 * count : FIRST_CAPACITY;
    int *cells = pz_resize(arena, r->first[bucket], capacity, sizeof *cells);
    if (!cells) {
        return false;
    }
    r->first[bucket] = cells;
    r->tail[bucket] = cells + count;
    r->limit[bucket] = cells + capacity;
    return true;
}

static bool open_ring(pz_arena *arena, ring *r, unsigned greatest_cost) {
    for (r->mask = 1; r->mask < greatest_cost;) {
        r->mask = 2 * r->mask + 1;
    }
    for (unsigned bucket = 0; bucket <= r->mask; bucket++) {
        r->first[bucket] = NULL;
        if (!enlarge(arena, r, bucket)) {
            return false;
        }
    }
    return true;
}

static bool copy_costs(engine *e) {
    const pz_grid *grid = e->grid;
    size_t cols = (size_t)grid->cols;
    for (int row = 0; row < grid->rows; row++) {
        uint8_t *marks = e->marks + frame_index(&e->frame, (pz_pos){row, 0});
        if (grid->costs) {
            for (size_t col = 0; col < cols; col++) {
                marks[col] = (uint8_t)grid->costs[(size_t)row * cols + col];
            }
        } else {
            memcpy(marks, grid->byte_costs + (size_t)row * cols, cols);
        }
        if (!pz_spend(e->arena->budget, 2 + cols / 16)) {
            return false;
        }
    }
    return true;
}

static inline bool touch(pz_arena *arena, ring *r, uint8_t *marks, unsigned mask, unsigned distance,
                         int cell, unsigned direction) {
    unsigned cost = marks[cell];
    unsigned fresh = cost - 1 < MAX_SMALL_COST;
    unsigned bucket = (distance + cost) & mask;
    int *tail = r->tail[bucket];
    *tail = cell;
    r->tail[bucket] = tail += fresh;
    marks[cell] = (uint8_t)(cost ^ ((cost ^ (ENTERED_BY + direction)) & -fresh));
    return __builtin_expect(tail != r->limit[bucket], 1) || enlarge(arena, r, bucket);
}

static bool expand(engine *e, ring *r, unsigned distance, const int *cells, size_t count) {
    pz_arena *arena = e->arena;
    uint8_t *marks = e->marks;
    unsigned mask = r->mask;
    int stride = e->frame.stride;
    for (size_t i = 0; i < count; i++) {
        int cell = cells[i];
        if (!touch(arena, r, marks, mask, distance, cell - 1, LEFT) ||
            !touch(arena, r, marks, mask, distance, cell + 1, RIGHT) ||
            !touch(arena, r, marks, mask, distance, cell - stride, UP) ||
            !touch(arena, r, marks, mask, distance, cell + stride, DOWN)) {
            return false;
        }
    }
    arena->budget->progress.expanded += count;
    return pz_spend(arena->budget, 2 * count + 1);
}

static bool report_cells(engine *e, unsigned distance, const int *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        pz_pos cell = frame_pos(&e->frame, cells[i]);
        if (e->costs) {
            e->costs[grid_index(e->grid, cell)] = distance;
        } else if (!note_explored(e->listing, cell)) {
            return false;
        }
    }
    return true;
}

/* No cost is a whole turn of the ring, so nothing joins the bucket while it is emptied. */
static bool empty_bucket(engine *e, ring *r, unsigned distance) {
    unsigned bucket = distance & r->mask;
    for (const int *cells = r->first[bucket]; cells < r->tail[bucket];) {
        size_t left = (size_t)(r->tail[bucket] - cells);
        size_t count = left < CELLS_BETWEEN_POLLS ? left : CELLS_BETWEEN_POLLS;
        if (((e->costs || e->listing) && !report_cells(e, distance, cells, count)) ||
            !expand(e, r, distance, cells, count)) {
            return false;
        }
        cells += count;
    }
    r->tail[bucket] = r->first[bucket];
    return true;
}

static bool open_engine(engine *e, ring *r, const terrain *t, pz_pos start) {
    e->grid = &t->grid;
    e->frame = frame_around(t->grid.rows, t->grid.cols);
    e->marks = PZ_NEW_ZEROED(e->arena, uint8_t, (size_t)e->frame.size);
    if (!e->marks || !open_ring(e->arena, r, (unsigned)t->greatest) || !copy_costs(e)) {
        return false;
    }
    e->marks[frame_index(&e->frame, start)] = ENTERED_BY;
    *r->tail[0]++ = frame_index(&e->frame, start);
    return true;
}

/* Moves on to the next bucket that holds anything. 2^24 cells at 251 each still fit in 32 bits. */
static bool find_next(const ring *r, unsigned *distance) {
    for (unsigned idle = 0; idle <= r->mask; idle++, ++*distance) {
        if (r->tail[*distance & r->mask] != r->first[*distance & r->mask]) {
            return true;
        }
    }
    return false;
}

static int direction_into(const void *self, pz_pos cell) {
    const engine *e = self;
    return e->marks[frame_index(&e->frame, cell)] - ENTERED_BY;
}

search_end pz_grid_push_once(grid_search *search) {
    engine e = {.arena = search->arena, .listing = search->lists_explored ? search : NULL};
    ring r;
    if (!open_engine(&e, &r, search->terrain, search->start)) {
        return SEARCH_STOPPED;
    }
    int goal = frame_index(&e.frame, search->goals[0]);
    unsigned goal_cost = e.marks[goal];
    for (unsigned distance = 0; find_next(&r, &distance);) {
        search->cost = (double)distance + goal_cost;
        pz_report_bound(search->arena->budget, search->cost);
        if (!empty_bucket(&e, &r, distance)) {
            return SEARCH_STOPPED;
        }
        if (e.marks[goal] >= ENTERED_BY) {
            return trace_back(search, search->goals[0], direction_into, &e);
        }
    }
    return SEARCH_EXHAUSTED;
}

bool pz_push_once_sweep(pz_arena *arena, const terrain *t, pz_pos from, double *costs) {
    engine e = {.arena = arena};
    e.costs = costs;
    ring r;
    bool swept = open_engine(&e, &r, t, from);
    for (unsigned distance = 0; swept && find_next(&r, &distance);) {
        swept = empty_bucket(&e, &r, distance);
    }
    return swept;
}
