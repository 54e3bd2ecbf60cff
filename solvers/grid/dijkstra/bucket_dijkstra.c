/* Dijkstra's search with a ring of buckets, one for each distance (Dial, 1969).
 *
 * With four or six neighbours, a cell costs the same from every side. Cells are expanded in order
 * of distance, so the first neighbour to touch a cell gives it its least cost: that is the proof of
 * optimality. Each cell is therefore queued once, needs no stored distance, and its cost byte can
 * be overwritten with the direction from which it was entered. The processor can't predict whether
 * a neighbour is new, so the inner loop has no such branch: it always writes the cell to the end of
 * a bucket, and moves that end only for a new cell.
 *
 * The search works on a copy of the costs. So that a short query need not copy a large grid, it
 * copies a window round the start. If the distance grows enough that a path could have reached the
 * window's edge, it starts again with a larger window.
 *
 * One-way cells and the ends of links are marked by a bit, and expanded by slower code. A link can
 * beat the step that first touched its end. So its arrival waits in a heap, and counts only if the
 * end has not been expanded by then. */
#include "grid/dijkstra/bucket_dijkstra.h"

#include "core/frame.h"
#include "core/heap.h"

enum { MOST_BUCKETS = 256, FIRST_CAPACITY = 64, CELLS_BETWEEN_POLLS = 4096, WINDOW_GROWTH = 8 };

/* Every bucket in use has room for one more cell. */
typedef struct {
    int *tail[MOST_BUCKETS], *limit[MOST_BUCKETS], *first[MOST_BUCKETS];
    unsigned mask; /* the number of buckets in use, less one */
} ring;

/* The byte of a cell that has been reached is this plus the place in steps_of of the step into it.
 */
static inline unsigned entered_by(bool is_hex) {
    return greatest_small_cost(is_hex) + 1;
}

/* With the cells' costs, links that add up to this much still keep a distance within 32 bits. */
#define MOST_COST_OF_LINKS 5e7

enum { BY_STEP = -1 };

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

    /* A bucket's entry is a cell's index in the frame. On hexagons it is twice that, plus 1 if the
     * cell is pushed. By that bit, this is what each step adds to an entry. */
    int step[2][HEX_STEPS];

    /* With passages. */
    uint64_t *is_marked;   /* by index in the frame */
    pz_heap arrivals;      /* by distance: indices of links */
    cell_values link_ends; /* those that have been expanded: the link that came there, or BY_STEP */

    cell_visitor_fn *visit; /* optional */
    void *context;
    bool is_ended;          /* by the visitor */
    unsigned visited_below; /* cells at a lower distance were visited in a smaller window */
} engine;

static __attribute__((noinline)) bool enlarge(pz_arena *arena, ring *r, unsigned bucket) {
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

/* The entry of a cell of the window. */
static int entry_of(const engine *e, pz_pos cell) {
    int index =
        frame_index(&e->frame, (pz_pos){cell.row - e->corner.row, cell.col - e->corner.col});
    return e->terrain->hex ? 2 * index + is_pushed(e->terrain->hex, cell) : index;
}

static pz_pos cell_of(const engine *e, int entry) {
    pz_pos inside = frame_pos(&e->frame, e->terrain->hex ? entry / 2 : entry);
    return (pz_pos){e->corner.row + inside.row, e->corner.col + inside.col};
}

static void measure_steps(engine *e) {
    step_list steps = steps_of(e->terrain);
    for (int i = 0; i < 2; i++) {
        pz_pos cell = {e->corner.row + i, e->corner.col + i};
        int pushed = e->terrain->hex && is_pushed(e->terrain->hex, cell);
        for (int step = 0; step < steps.count; step++) {
            pz_pos next = step_on(e->terrain->hex, cell, steps.headings[step]);
            e->step[pushed][step] = entry_of(e, next) - entry_of(e, cell);
        }
    }
}

static void mark_cells(engine *e, const cell_values *cells) {
    for (size_t i = 0; i < cells->count; i++) {
        int index = frame_index(&e->frame, cells->items[i].at);
        e->is_marked[index / 64] |= UINT64_C(1) << index % 64;
    }
}

/* The window must be the whole grid. */
static bool mark_passages(engine *e, const passages *p) {
    e->is_marked = PZ_NEW_ZEROED(e->arena, uint64_t, (size_t)e->frame.size / 64 + 1);
    if (!e->is_marked ||
        !cell_values_open(&e->link_ends, e->arena, p->reversed_links.first.count + 1)) {
        return false;
    }
    mark_cells(e, &p->one_way);
    mark_cells(e, &p->links.first);
    mark_cells(e, &p->reversed_links.first);
    return pz_spend(e->arena->budget, p->one_way.count + p->links.all.count);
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
    e->bytes[frame_index(&e->frame, inside)] = (uint8_t)entered_by(e->terrain->hex);
    *e->ring.tail[0]++ = entry_of(e, e->start);
    measure_steps(e);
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
    e->is_marked = NULL;
    e->arrivals = (pz_heap){0};
    e->link_ends = (cell_values){0};
    return open_ring(arena, &e->ring, (unsigned)t->greatest) && open_window(e) &&
           (!t->passages || mark_passages(e, t->passages));
}

/* What the inner loop needs, as a value that the compiler keeps in registers. */
typedef struct {
    pz_arena *arena;
    ring *ring;
    uint8_t *bytes;
    unsigned mask, distance;
    bool is_hex;
} toucher;

static inline toucher toucher_of(engine *e, bool is_hex) {
    return (toucher){e->arena, &e->ring, e->bytes, e->ring.mask, e->distance, is_hex};
}

/* Queues a neighbour if it is open and new. */
static inline bool touch(toucher t, int entry, unsigned step) {
    uint8_t *byte = &t.bytes[entry >> t.is_hex];
    unsigned cost = *byte;
    unsigned is_new = cost - 1 < greatest_small_cost(t.is_hex);
    unsigned bucket = (t.distance + cost) & t.mask;
    int *tail = t.ring->tail[bucket];
    *tail = entry;
    tail += is_new;
    t.ring->tail[bucket] = tail;
    /* is_new ? entered_by + step : cost, in a form that the compiler can't make a branch. */
    *byte = (uint8_t)(cost ^ ((cost ^ (entered_by(t.is_hex) + step)) & -is_new));
    return __builtin_expect(tail != t.ring->limit[bucket], 1) || enlarge(t.arena, t.ring, bucket);
}

/* `link` is the index of the link that leads to the cell, or BY_STEP. */
static __attribute__((noinline)) bool expand_marked(engine *e, pz_pos cell, double link) {
    const terrain *t = e->terrain;
    if (pz_links_at(t, cell, true).count > 0) {
        if (cell_values_find(&e->link_ends, cell)) {
            return true;
        }
        cell_values_set(&e->link_ends, cell, link);
    }
    link_list links = pz_links_at(t, cell, false);
    bool going = pz_spend(e->arena->budget, 16 + 8 * links.count);
    for (size_t i = 0; going && i < links.count; i++) {
        heap_entry arrival = {e->distance + (uint64_t)links.items[i].cost,
                              (uint64_t)(&links.items[i] - t->passages->links.all.items)};
        going = heap_push(e->arena, &e->arrivals, arrival);
    }
    step_list steps = steps_of(t);
    int only = only_heading(t, cell);
    for (int step = 0; going && step < steps.count; step++) {
        int heading = steps.headings[step];
        going = (only != NO_HEADING && only != heading) ||
                touch(toucher_of(e, t->hex), entry_of(e, step_on(t->hex, cell, heading)),
                      (unsigned)step);
    }
    return going;
}

static inline bool touch_squares(toucher t, int cell, int stride) {
    return touch(t, cell - 1, LEFT) && touch(t, cell + 1, RIGHT) && touch(t, cell - stride, UP) &&
           touch(t, cell + stride, DOWN);
}

static inline bool touch_hexagons(toucher t, int entry, const int *step) {
    return touch(t, entry + step[0], 0) && touch(t, entry + step[1], 1) &&
           touch(t, entry + step[2], 2) && touch(t, entry + step[3], 3) &&
           touch(t, entry + step[4], 4) && touch(t, entry + step[5], 5);
}

/* The last two arguments are constants in each call. */
static inline __attribute__((always_inline)) bool
expand_as(engine *e, const int *entries, size_t count, bool is_hex, bool has_marks) {
    const toucher t = toucher_of(e, is_hex);
    const uint64_t *is_marked = e->is_marked;
    int stride = e->frame.stride;
    bool going = true;
    for (size_t i = 0; going && i < count; i++) {
        int entry = entries[i];
        unsigned index = (unsigned)entry >> is_hex;
        if (has_marks && __builtin_expect((is_marked[index / 64] >> index % 64 & 1) != 0, 0)) {
            going = expand_marked(e, cell_of(e, entry), BY_STEP);
        } else {
            going = is_hex ? touch_hexagons(t, entry, e->step[entry & 1])
                           : touch_squares(t, entry, stride);
        }
    }
    return going;
}

static __attribute__((flatten)) bool expand(engine *e, const int *cells, size_t count) {
    bool going = false;
    if (e->terrain->hex) {
        going = e->is_marked ? expand_as(e, cells, count, true, true)
                             : expand_as(e, cells, count, true, false);
    } else {
        going = e->is_marked ? expand_as(e, cells, count, false, true)
                             : expand_as(e, cells, count, false, false);
    }
    e->arena->budget->progress.expanded += e->distance >= e->visited_below ? count : 0;
    return going && pz_spend(e->arena->budget, 2 * count + 1);
}

static bool is_arrival_due(const engine *e) {
    return e->arrivals.count > 0 && e->arrivals.items[0].priority == e->distance;
}

static bool take_arrivals(engine *e) {
    bool going = true;
    while (going && is_arrival_due(e)) {
        uint64_t link = heap_pop(&e->arrivals).value;
        pz_pos end = e->terrain->passages->links.all.items[link].to;
        if (!cell_values_find(&e->link_ends, end)) {
            e->bytes[frame_index(&e->frame, end)] = (uint8_t)entered_by(e->terrain->hex);
            going = expand_marked(e, end, (double)link);
        }
    }
    return going;
}

static void visit_cells(engine *e, const int *cells, size_t count) {
    for (size_t i = 0; i < count && !e->is_ended; i++) {
        e->is_ended = !e->visit(e->context, cell_of(e, cells[i]), e->distance);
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
    return take_arrivals(e);
}

/* Moves `distance` on to the next that has cells or arrivals, and enlarges the window if need be.
 */
static search_end find_next_bucket(engine *e) {
    const ring *r = &e->ring;
    for (unsigned empty = 0;
         r->tail[e->distance & r->mask] == r->first[e->distance & r->mask] && !is_arrival_due(e);
         e->distance++) {
        if (empty++ < r->mask) {
            continue;
        }
        if (e->arrivals.count == 0) {
            return SEARCH_EXHAUSTED;
        }
        e->distance = (unsigned)e->arrivals.items[0].priority;
        break;
    }
    if (e->distance < e->safe_below) {
        return SEARCH_FOUND;
    }
    e->radius = min_int(e->radius * WINDOW_GROWTH, PZ_GRID_MAX_CELLS);
    return open_window(e) ? SEARCH_FOUND : SEARCH_STOPPED;
}

static pz_pos cell_before(void *self, pz_pos cell) {
    const engine *e = self;
    const terrain *t = e->terrain;
    const cell_value *end = cell_values_find(&e->link_ends, cell);
    if (end && end->value != BY_STEP) {
        return t->passages->links.all.items[(size_t)end->value].from;
    }
    const uint8_t *byte = byte_of(e, cell);
    unsigned step = byte ? *byte - entered_by(t->hex) : 0;
    return step_on(t->hex, cell, opposite(steps_of(t).headings[step]));
}

bool pz_has_small_moves(const terrain *t) {
    double sum = 0;
    bool is_whole = true;
    for (size_t i = 0; t->passages && i < t->passages->links.all.count; i++) {
        double cost = t->passages->links.all.items[i].cost;
        is_whole &= cost == (int32_t)cost;
        sum += cost;
    }
    return has_small_costs(t) && t->turn_cost == 0 && is_whole && sum <= MOST_COST_OF_LINKS;
}

static bool list_explored(void *search, pz_pos cell, double cost) {
    (void)cost;
    return note_explored(search, cell);
}

search_end pz_grid_bucket_dijkstra(path_search *search) {
    engine e;
    pz_pos goal = search->goals.items[0];
    const terrain *t = search->terrain;
    int distance = t->passages ? PZ_GRID_MAX_CELLS : manhattan(search->start, goal);
    if (!open_engine(&e, search->arena, t, search->start, distance)) {
        return SEARCH_STOPPED;
    }
    e.visit = search->lists_explored ? list_explored : NULL;
    e.context = search;
    /* The end of a link has its least cost once it is expanded, and any other cell once touched. */
    bool ends_link = pz_links_at(t, goal, true).count > 0;
    double goal_cost = ends_link ? 0 : cost_at(t, goal);
    search_end end = SEARCH_FOUND;
    while ((end = find_next_bucket(&e)) == SEARCH_FOUND) {
        search->cost = e.distance + goal_cost;
        pz_report_bound(search->arena->budget, search->cost);
        if (!spend_on_search(search, 2) || !empty_bucket(&e) || e.is_ended) {
            return SEARCH_STOPPED;
        }
        const uint8_t *byte = byte_of(&e, goal);
        if (ends_link ? cell_values_find(&e.link_ends, goal) != NULL
                      : byte && *byte >= entered_by(t->hex)) {
            return trace_back(search, goal, cell_before, &e);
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
