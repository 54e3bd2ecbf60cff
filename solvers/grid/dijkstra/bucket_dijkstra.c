/* Dijkstra's search with a ring of buckets, one for each distance (Dial, 1969).
 *
 * With four neighbours, a cell costs the same from every side. Cells are expanded in order of
 * distance, so the first neighbour to touch a cell gives it its least cost: that is the proof of
 * optimality. Each cell is therefore queued once, needs no stored distance, and its cost byte can
 * be overwritten with the direction from which it was entered. The processor can't predict whether
 * a neighbour is new, so the inner loop has no such branch: it always writes the cell to the end of
 * a bucket, and moves that end only for a new cell.
 *
 * The search works on a copy of the costs. So that a short query need not copy a large grid, it
 * copies a window round the start. If the distance grows enough that a path could have reached the
 * window's edge, it starts again with a larger window. */
#include "grid/dijkstra/bucket_dijkstra.h"

#include "core/frame.h"

enum { MOST_BUCKETS = 256, FIRST_CAPACITY = 64, CELLS_BETWEEN_POLLS = 4096, WINDOW_GROWTH = 8 };

/* Every bucket in use has room for one more cell. */
typedef struct {
    int *tail[MOST_BUCKETS], *limit[MOST_BUCKETS], *first[MOST_BUCKETS];
    unsigned mask; /* the number of buckets in use, less one */
} ring;

/* The byte of a cell that has been reached is this plus the direction of the step into it. */
enum { ENTERED_BY = MAX_SMALL_COST + 1 };

typedef struct {
    pz_arena *arena;
    const terrain *terrain;
    pz_pos start;
    ring ring;
    unsigned distance; /* of the bucket that is being emptied; 2^24 cells at 251 each still fit */

    /* The window. */
    int radius;
    pz_pos corner; /* its top left cell in the grid */
    pz_frame frame;
    uint8_t *bytes;
    unsigned safe_below; /* cells at a lower distance are not on its edge */

    cell_visitor_fn *visit; /* optional */
    void *context;
    bool is_ended;          /* by the visitor */
    unsigned visited_below; /* cells at a lower distance were visited in a smaller window */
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

/* The byte of a cell of the grid, or NULL if it is outside the window. */
static uint8_t *byte_of(const engine *e, pz_pos cell) {
    pz_pos inside = {cell.row - e->corner.row, cell.col - e->corner.col};
    return frame_holds(&e->frame, inside) ? &e->bytes[frame_index(&e->frame, inside)] : NULL;
}

static bool copy_costs(engine *e) {
    const terrain *t = e->terrain;
    size_t cols = (size_t)e->frame.cols;
    for (int row = 0; row < e->frame.rows; row++) {
        uint8_t *bytes = e->bytes + frame_index(&e->frame, (pz_pos){row, 0});
        size_t first = grid_index(&t->grid, (pz_pos){e->corner.row + row, e->corner.col});
        if (t->grid.costs) {
            for (size_t col = 0; col < cols; col++) {
                bytes[col] = (uint8_t)t->grid.costs[first + col];
            }
        } else {
            memcpy(bytes, t->grid.byte_costs + first, cols);
        }
        if (!pz_spend(e->arena->budget, 2 + cols / 32)) {
            return false;
        }
    }
    for (size_t i = 0; i < t->changes.count; i++) {
        uint8_t *byte = byte_of(e, t->changes.items[i].at);
        if (byte) {
            *byte = (uint8_t)t->changes.items[i].value;
        }
    }
    return true;
}

/* A window of over a quarter of the grid saves too little to risk starting again. */
static void place_window(engine *e) {
    const pz_grid *grid = &e->terrain->grid;
    e->corner =
        (pz_pos){max_int(e->start.row - e->radius, 0), max_int(e->start.col - e->radius, 0)};
    e->frame = frame_around(min_int(e->start.row + e->radius + 1, grid->rows) - e->corner.row,
                            min_int(e->start.col + e->radius + 1, grid->cols) - e->corner.col);
    if ((size_t)e->frame.rows * (size_t)e->frame.cols > grid_cells(grid) / 4) {
        e->corner = (pz_pos){0, 0};
        e->frame = frame_around(grid->rows, grid->cols);
        e->safe_below = UINT32_MAX;
    } else {
        e->safe_below = (unsigned)e->radius * (unsigned)e->terrain->least;
    }
}

/* Starts the search, or starts it again, in a window of `radius`. */
static bool open_window(engine *e) {
    place_window(e);
    pz_release(e->arena, e->bytes);
    e->bytes = PZ_NEW_ZEROED(e->arena, uint8_t, (size_t)e->frame.size);
    if (!e->bytes || !copy_costs(e)) {
        return false;
    }
    memcpy(e->ring.tail, e->ring.first, (e->ring.mask + 1) * sizeof *e->ring.tail);
    pz_pos inside = {e->start.row - e->corner.row, e->start.col - e->corner.col};
    e->bytes[frame_index(&e->frame, inside)] = ENTERED_BY;
    *e->ring.tail[0]++ = frame_index(&e->frame, inside);
    e->visited_below = e->distance;
    e->distance = 0;
    return true;
}

/* The ring is large, and is not zeroed. */
static bool open_engine(engine *e, pz_arena *arena, const terrain *t, pz_pos start, int distance) {
    double typical_step = min_double((t->least + t->greatest) / 2 / t->least, WINDOW_GROWTH);
    e->arena = arena;
    e->terrain = t;
    e->start = start;
    e->distance = 0;
    e->radius = (int)min_double((distance + 4.0) * typical_step + 4, PZ_GRID_MAX_CELLS);
    e->bytes = NULL;
    e->visit = NULL;
    e->is_ended = false;
    return open_ring(arena, &e->ring, (unsigned)t->greatest) && open_window(e);
}

/* Queues a neighbour if it is open and new. */
static inline bool touch(pz_arena *arena, ring *r, uint8_t *bytes, unsigned mask, unsigned distance,
                         int cell, unsigned direction) {
    unsigned cost = bytes[cell];
    unsigned is_new = cost - 1 < MAX_SMALL_COST;
    unsigned bucket = (distance + cost) & mask;
    int *tail = r->tail[bucket];
    *tail = cell;
    tail += is_new;
    r->tail[bucket] = tail;
    /* is_new ? ENTERED_BY + direction : cost, in a form that the compiler can't make a branch. */
    bytes[cell] = (uint8_t)(cost ^ ((cost ^ (ENTERED_BY + direction)) & -is_new));
    return __builtin_expect(tail != r->limit[bucket], 1) || enlarge(arena, r, bucket);
}

static bool expand(engine *e, const int *cells, size_t count) {
    pz_arena *arena = e->arena;
    ring *r = &e->ring;
    uint8_t *bytes = e->bytes;
    unsigned mask = r->mask;
    unsigned distance = e->distance;
    int stride = e->frame.stride;
    for (size_t i = 0; i < count; i++) {
        int cell = cells[i];
        if (!touch(arena, r, bytes, mask, distance, cell - 1, LEFT) ||
            !touch(arena, r, bytes, mask, distance, cell + 1, RIGHT) ||
            !touch(arena, r, bytes, mask, distance, cell - stride, UP) ||
            !touch(arena, r, bytes, mask, distance, cell + stride, DOWN)) {
            return false;
        }
    }
    arena->budget->progress.expanded += e->distance >= e->visited_below ? count : 0;
    return pz_spend(arena->budget, 2 * count + 1);
}

static void visit_cells(engine *e, const int *cells, size_t count) {
    for (size_t i = 0; i < count && !e->is_ended; i++) {
        pz_pos inside = frame_pos(&e->frame, cells[i]);
        pz_pos cell = {e->corner.row + inside.row, e->corner.col + inside.col};
        e->is_ended = !e->visit(e->context, cell, e->distance);
    }
    pz_count_steps(e->arena->budget, 2 * count);
}

/* Every cost is less than a whole turn of the ring, so no cell joins this bucket meanwhile. */
static bool empty_bucket(engine *e) {
    ring *r = &e->ring;
    unsigned bucket = e->distance & r->mask;
    for (const int *cells = r->first[bucket]; cells < r->tail[bucket];) {
        size_t left = (size_t)(r->tail[bucket] - cells);
        size_t count = left < CELLS_BETWEEN_POLLS ? left : CELLS_BETWEEN_POLLS;
        if (e->visit && e->distance >= e->visited_below) {
            visit_cells(e, cells, count);
        }
        if (!expand(e, cells, count)) {
            return false;
        }
        cells += count;
    }
    r->tail[bucket] = r->first[bucket];
    return true;
}

/* Moves `distance` on to the next bucket that has cells, and enlarges the window if need be. */
static search_end find_next_bucket(engine *e) {
    const ring *r = &e->ring;
    for (unsigned empty = 0; r->tail[e->distance & r->mask] == r->first[e->distance & r->mask];
         e->distance++) {
        if (empty++ == r->mask) {
            return SEARCH_EXHAUSTED;
        }
    }
    if (e->distance < e->safe_below) {
        return SEARCH_FOUND;
    }
    e->radius = min_int(e->radius * WINDOW_GROWTH, PZ_GRID_MAX_CELLS);
    return open_window(e) ? SEARCH_FOUND : SEARCH_STOPPED;
}

static int direction_into(void *self, pz_pos cell) {
    const uint8_t *byte = byte_of(self, cell);
    return byte ? *byte - ENTERED_BY : 0;
}

static bool list_explored(void *search, pz_pos cell, double cost) {
    (void)cost;
    return note_explored(search, cell);
}

search_end pz_grid_bucket_dijkstra(path_search *search) {
    engine e;
    pz_pos goal = search->goals.items[0];
    if (!open_engine(&e, search->arena, search->terrain, search->start,
                     manhattan(search->start, goal))) {
        return SEARCH_STOPPED;
    }
    e.visit = search->lists_explored ? list_explored : NULL;
    e.context = search;
    double goal_cost = cost_at(search->terrain, goal);
    search_end end = SEARCH_FOUND;
    while ((end = find_next_bucket(&e)) == SEARCH_FOUND) {
        search->cost = e.distance + goal_cost;
        pz_report_bound(search->arena->budget, search->cost);
        if (!spend_on_search(search, 2) || !empty_bucket(&e) || e.is_ended) {
            return SEARCH_STOPPED;
        }
        const uint8_t *byte = byte_of(&e, goal);
        if (byte && *byte >= ENTERED_BY) {
            return trace_back(search, goal, direction_into, &e);
        }
    }
    return end;
}

bool pz_bucket_sweep(pz_arena *arena, const terrain *t, pz_pos from, int distance,
                     cell_visitor_fn *visit, void *context) {
    engine e;
    if (!open_engine(&e, arena, t, from, distance)) {
        return false;
    }
    e.visit = visit;
    e.context = context;
    search_end end = SEARCH_FOUND;
    while (!e.is_ended && (end = find_next_bucket(&e)) == SEARCH_FOUND) {
        if (!empty_bucket(&e)) {
            return false;
        }
    }
    return end != SEARCH_STOPPED;
}
