/* Dijkstra's search for small whole costs, on a ring of buckets with one bucket a distance.
 *
 * With four neighbours a cell costs the same from every side, so the first time that Dijkstra's
 * order touches it is the cheapest. Each cell is therefore queued once, needs no stored distance,
 * and its cost byte can be overwritten with the direction it was entered by. Whether a neighbour
 * is fresh is a coin toss to the processor, so the loop queues without branching: it always
 * writes the cell, and advances the bucket's end only for a fresh one. */
#include <string.h>

#include "core/budget.h"
#include "grid/grid.h"

enum { RING = 256, FIRST_CAPACITY = 64, CELLS_BETWEEN_POLLS = 4096 };

/* Every bucket in use has room for one more cell. */
typedef struct {
    int *tail[RING], *limit[RING], *first[RING];
    unsigned mask; /* the buckets in use, less one */
} ring;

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

static bool copy_costs(grid_search *search) {
    const pz_grid *grid = search->grid;
    size_t cols = (size_t)grid->cols;
    for (int row = 0; row < grid->rows; row++) {
        uint8_t *marks = search->marks + frame_index(&search->frame, (pz_pos){row, 0});
        if (grid->costs) {
            for (size_t col = 0; col < cols; col++) {
                marks[col] = (uint8_t)grid->costs[(size_t)row * cols + col];
            }
        } else {
            memcpy(marks, grid->byte_costs + (size_t)row * cols, cols);
        }
        if (!pz_spend(search->arena->budget, 2 + cols / 16)) {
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

static bool expand(grid_search *search, ring *r, unsigned distance, const int *cells,
                   size_t count) {
    pz_arena *arena = search->arena;
    uint8_t *marks = search->marks;
    unsigned mask = r->mask;
    int stride = search->frame.stride;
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

/* No cost is a whole turn of the ring, so nothing joins the bucket while it is emptied. */
static bool empty_bucket(grid_search *search, ring *r, unsigned distance) {
    unsigned bucket = distance & r->mask;
    for (const int *cells = r->first[bucket]; cells < r->tail[bucket];) {
        size_t left = (size_t)(r->tail[bucket] - cells);
        size_t count = left < CELLS_BETWEEN_POLLS ? left : CELLS_BETWEEN_POLLS;
        if (!expand(search, r, distance, cells, count)) {
            return false;
        }
        cells += count;
    }
    r->tail[bucket] = r->first[bucket];
    return true;
}

search_end pz_grid_push_once(grid_search *search) {
    ring r;
    if (!open_ring(search->arena, &r, (unsigned)search->greatest_cost) || !copy_costs(search)) {
        return SEARCH_STOPPED;
    }
    int start = frame_index(&search->frame, search->start);
    int goal = frame_index(&search->frame, search->goal);
    unsigned goal_cost = search->marks[goal];
    search->marks[start] = ENTERED_BY;
    *r.tail[0]++ = start;
    /* 2^24 cells at 251 each still fit in 32 bits. */
    for (unsigned distance = 0, idle = 0; idle <= r.mask; distance++) {
        if (r.tail[distance & r.mask] == r.first[distance & r.mask]) {
            idle++;
            continue;
        }
        idle = 0;
        search->cost = (double)distance + goal_cost;
        pz_prove_bound(search->arena->budget, search->cost);
        if (!empty_bucket(search, &r, distance)) {
            return SEARCH_STOPPED;
        }
        if (search->marks[goal] >= ENTERED_BY) {
            return SEARCH_FOUND;
        }
    }
    return SEARCH_EXHAUSTED;
}
