/* Dijkstra's search on a ring of buckets.
 *
 * With four or six neighbours, a cell costs the same from every side. Cells are expanded in order
 * of distance, so the first neighbour to touch a cell gives it its least cost: that is the proof of
 * optimality. Each cell is therefore queued once, needs no stored distance, and its cost byte can
 * be overwritten with the direction from which it was entered.
 *
 * The search works on a copy of the costs. So that a short query need not copy a large grid, it
 * copies a window round the start. If the distance grows enough that a path could have reached the
 * window's edge, it starts again with a larger window.
 *
 * One-way cells, the ends of links, and goals if there are several, are marked by a bit, and
 * expanded by slower code. A link can beat the step that first touched its end. So its arrival
 * waits in a heap, and counts only if the end has not been expanded by then. */
#include "grid/dijkstra/bucket_dijkstra.h"

#include "core/heap.h"
#include "grid/dijkstra/bucket_ring.h"
#include "grid/dijkstra/window.h"

enum { CELLS_BETWEEN_POLLS = 4096, WINDOW_GROWTH = 8 };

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
    bucket_ring ring;
    unsigned distance; /* of the bucket that is being emptied; 2^24 cells at 251 each still fit */

    window window;
    int radius;          /* of the window */
    unsigned safe_below; /* cells at a lower distance are not on its edge */

    /* A bucket's entry is a cell's index in the frame. On hexagons it is twice that, plus 1 if the
     * cell is pushed. By that bit, this is what each step adds to an entry. */
    int step[2][HEX_STEPS];

    /* With passages, or several goals. */
    uint64_t *is_marked; /* by index in the frame */
    cell_values goals;
    const cell_value *goal_reached; /* the first that has been expanded */
    pz_heap arrivals;               /* by distance: indices of links */
    cell_values link_ends; /* those that have been expanded: the link that came there, or BY_STEP */

    cell_visitor_fn *visit; /* optional */
    void *context;
    bool is_ended;          /* by the visitor */
    unsigned visited_below; /* cells at a lower distance were visited in a smaller window */
} engine;

/* The byte of a cell of the grid, or NULL if it is outside the window. */
static uint8_t *byte_of(const engine *e, pz_pos cell) {
    return window_holds(&e->window, cell) ? window_byte(&e->window, cell) : NULL;
}

/* With passages it is the whole grid, since a link may lead anywhere. */
static bool place_window(engine *e) {
    const terrain *t = e->terrain;
    int radius = t->passages ? PZ_GRID_MAX_CELLS : e->radius;
    pz_pos low = {e->start.row - radius, e->start.col - radius};
    pz_pos high = {e->start.row + radius, e->start.col + radius};
    pz_release(e->arena, e->window.bytes);
    bool is_open = pz_open_window(&e->window, e->arena, t, low, high, OWN_COST);
    bool is_whole = e->window.frame.rows == t->grid.rows && e->window.frame.cols == t->grid.cols;
    e->safe_below = is_whole ? UINT32_MAX : (unsigned)radius * (unsigned)t->least;
    return is_open;
}

/* The entry of a cell of the window. */
static int entry_of(const engine *e, pz_pos cell) {
    int index = window_index(&e->window, cell);
    return e->terrain->hex ? 2 * index + is_pushed(e->terrain->hex, cell) : index;
}

static pz_pos cell_of(const engine *e, int entry) {
    return window_cell(&e->window, e->terrain->hex ? entry / 2 : entry);
}

static void measure_steps(engine *e) {
    step_list steps = steps_of(e->terrain);
    for (int i = 0; i < 2; i++) {
        pz_pos cell = {e->window.corner.row + i, e->window.corner.col + i};
        int pushed = e->terrain->hex && is_pushed(e->terrain->hex, cell);
        for (int step = 0; step < steps.count; step++) {
            pz_pos next = step_on(e->terrain->hex, cell, steps.headings[step]);
            e->step[pushed][step] = entry_of(e, next) - entry_of(e, cell);
        }
    }
}

static void mark_cells(engine *e, const cell_values *cells) {
    for (size_t i = 0; i < cells->count; i++) {
        if (window_holds(&e->window, cells->items[i].at)) {
            int index = window_index(&e->window, cells->items[i].at);
            e->is_marked[index / 64] |= UINT64_C(1) << index % 64;
        }
    }
    pz_count_steps(e->arena->budget, cells->count);
}

static bool mark_window(engine *e) {
    const passages *p = e->terrain->passages;
    pz_release(e->arena, e->is_marked);
    e->is_marked = PZ_NEW_ZEROED(e->arena, uint64_t, (size_t)e->window.frame.size / 64 + 1);
    if (!e->is_marked) {
        return false;
    }
    mark_cells(e, &e->goals);
    if (p) {
        mark_cells(e, &p->one_way);
        mark_cells(e, &p->links.first);
        mark_cells(e, &p->reversed_links.first);
    }
    return true;
}

/* Starts the search, or starts it again, in a window of `radius`. */
static bool open_window(engine *e) {
    if (!place_window(e) || ((e->terrain->passages || e->goals.count > 0) && !mark_window(e))) {
        return false;
    }
    memcpy(e->ring.tail, e->ring.first, (e->ring.mask + 1) * sizeof *e->ring.tail);
    *window_byte(&e->window, e->start) = (uint8_t)entered_by(e->terrain->hex);
    *e->ring.tail[0]++ = entry_of(e, e->start);
    measure_steps(e);
    e->visited_below = e->distance;
    e->distance = 0;
    return true;
}

/* The ring is large, and is not zeroed. `goals` are those to be marked. */
static bool open_engine(engine *e, pz_arena *arena, const terrain *t, pz_pos start, int distance,
                        cell_values goals) {
    double typical_step = min_double((t->least + t->greatest) / 2 / t->least, WINDOW_GROWTH);
    e->arena = arena;
    e->terrain = t;
    e->start = start;
    e->distance = 0;
    e->radius = (int)min_double((distance + 4.0) * typical_step + 4, PZ_GRID_MAX_CELLS);
    e->window.bytes = NULL;
    e->visit = NULL;
    e->is_ended = false;
    e->is_marked = NULL;
    e->goals = goals;
    e->goal_reached = NULL;
    e->arrivals = (pz_heap){0};
    e->link_ends = (cell_values){0};
    return pz_open_ring(arena, &e->ring, (unsigned)t->greatest) && open_window(e) &&
           (!t->passages ||
            cell_values_open(&e->link_ends, arena, t->passages->reversed_links.first.count + 1));
}

/* What the inner loop needs, as a value that the compiler keeps in registers. */
typedef struct {
    pz_arena *arena;
    bucket_ring *ring;
    uint8_t *bytes;
    unsigned mask, distance;
    bool is_hex;
} toucher;

static inline toucher toucher_of(engine *e, bool is_hex) {
    return (toucher){e->arena, &e->ring, e->window.bytes, e->ring.mask, e->distance, is_hex};
}

/* Queues a neighbour if it is open and new. */
static inline bool touch(toucher t, int entry, unsigned step) {
    uint8_t *byte = &t.bytes[entry >> t.is_hex];
    unsigned cost = *byte;
    unsigned is_new = cost - 1 < greatest_small_cost(t.is_hex);
    /* is_new ? entered_by + step : cost, in a form that the compiler can't make a branch. */
    *byte = (uint8_t)(cost ^ ((cost ^ (entered_by(t.is_hex) + step)) & -is_new));
    return ring_add_if(t.arena, t.ring, (t.distance + cost) & t.mask, entry, is_new);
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
    e->goal_reached = e->goal_reached ? e->goal_reached : cell_values_find(&e->goals, cell);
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
    int stride = e->window.frame.stride;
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
            *window_byte(&e->window, end) = (uint8_t)entered_by(e->terrain->hex);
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
    bucket_ring *r = &e->ring;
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
    const bucket_ring *r = &e->ring;
    for (unsigned empty = 0; entries_in_bucket(r, e->distance & r->mask) == 0 && !is_arrival_due(e);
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

/* The end of a link has its least cost once it is expanded, and any other cell once it is touched.
 * So a lone goal needs no mark, and a look at its byte after each bucket will do. */
search_end pz_grid_bucket_dijkstra(path_search *search) {
    const terrain *t = search->terrain;
    pz_pos goal = search->goals.items[0];
    bool is_lone = search->goals.count == 1 && pz_links_at(t, goal, true).count == 0;
    cell_values goals = {0};
    engine e;
    if ((!is_lone && !open_cell_set(&goals, search->arena, t, search->goals)) ||
        !open_engine(&e, search->arena, t, search->start, (int)distance_to_nearest_goal(search),
                     goals)) {
        return SEARCH_STOPPED;
    }
    e.visit = search->lists_explored ? list_explored : NULL;
    e.context = search;
    double last_step = is_lone ? cost_at(t, goal) : 0;
    search_end end = SEARCH_FOUND;
    while ((end = find_next_bucket(&e)) == SEARCH_FOUND) {
        search->cost = e.distance + last_step;
        pz_report_bound(search->arena->budget, search->cost);
        if (!spend_on_search(search, 2) || !empty_bucket(&e) || e.is_ended) {
            return SEARCH_STOPPED;
        }
        const uint8_t *byte = is_lone ? byte_of(&e, goal) : NULL;
        if (e.goal_reached || (byte && *byte >= entered_by(t->hex))) {
            return trace_back(search, e.goal_reached ? e.goal_reached->at : goal, cell_before, &e);
        }
    }
    return end;
}

bool pz_bucket_sweep(pz_arena *arena, const terrain *t, pz_pos from, int distance,
                     cell_visitor_fn *visit, void *context) {
    engine e;
    if (!open_engine(&e, arena, t, from, distance, (cell_values){0})) {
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
