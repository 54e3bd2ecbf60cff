/* Dijkstra's search on a ring of buckets, over the nodes of move_graph.h: a cell, and the side that
 * the mover faces. From a node it may step ahead, or turn to either of the next sides.
 *
 * A node is queued by each move into it, and settled by the first that leaves the queue. That
 * move is all that is kept of it: two bits, so one byte for a cell, and no cost. */
#include "grid/dijkstra/turning_dijkstra.h"

#include <math.h>

#include "grid/dijkstra/bucket_ring.h"
#include "grid/dijkstra/window.h"

enum { BATCH = 256, STEPS_PER_ENTRY = 2 };

/* The move that settled a node. The sides, which are the four directions, go round clockwise. */
enum { UNSETTLED, BY_STEP, BY_RIGHT_TURN, BY_LEFT_TURN, MOVE_KINDS };

/* Receives a settled node of a wanted cell. Returns the cost at which the search may end. */
typedef double node_visitor_fn(void *context, move_node node, double cost);

typedef struct {
    pz_arena *arena;
    const terrain *terrain;
    bool backward; /* moves are followed from their ends */
    cell_values wanted;
    node_visitor_fn *visit;
    void *context;

    window costs;        /* of the whole grid */
    uint8_t *moves;      /* by index in that window: the move that settled each side */
    uint64_t *is_wanted; /* and a bit */
    bucket_ring ring;
    uint64_t distance; /* of the bucket that is being emptied */
    double end_at;
} engine;

/* An entry of the ring is a move into a node. */
static inline int entry_of(unsigned index, unsigned side, unsigned move) {
    return (int)((index * DIRECTIONS + side) * MOVE_KINDS + move);
}

static inline unsigned index_in(int entry) {
    return (unsigned)entry / MOVE_KINDS / DIRECTIONS;
}

static inline unsigned side_in(int entry) {
    return (unsigned)entry / MOVE_KINDS % DIRECTIONS;
}

static inline unsigned move_into(uint8_t moves, unsigned side) {
    return ((unsigned)moves >> 2 * side) % MOVE_KINDS;
}

/* Settles the nodes of some entries, and lists those that were not settled before. */
static size_t settle(uint8_t *moves, const int *entries, size_t count, int *restrict settled) {
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        int entry = entries[i];
        uint8_t *byte = &moves[index_in(entry)];
        unsigned is_new = move_into(*byte, side_in(entry)) == UNSETTLED;
        *byte |= (uint8_t)(is_new * ((unsigned)entry % MOVE_KINDS) << 2 * side_in(entry));
        settled[listed] = entry;
        listed += is_new;
    }
    return listed;
}

static void visit_wanted(engine *e, const int *settled, size_t count) {
    for (size_t i = 0; i < count; i++) {
        unsigned index = index_in(settled[i]);
        if (e->is_wanted[index / 64] >> index % 64 & 1) {
            move_node node = {window_cell(&e->costs, (int)index), (int)side_in(settled[i])};
            e->end_at = e->visit(e->context, node, (double)e->distance);
        }
    }
}

static bool queue_steps(engine *e, const int *settled, size_t count) {
    const uint8_t *costs = e->costs.bytes;
    const uint8_t *moves = e->moves;
    const bool backward = e->backward;
    const unsigned mask = e->ring.mask;
    const unsigned now = (unsigned)e->distance;
    bool going = true;
    for (size_t i = 0; going && i < count; i++) {
        unsigned index = index_in(settled[i]);
        unsigned side = side_in(settled[i]);
        int step = e->costs.frame.step[side];
        unsigned next = index + (unsigned)(backward ? -step : step);
        unsigned is_useful = (costs[next] != 0) & (move_into(moves[next], side) == UNSETTLED);
        going = ring_add_if(e->arena, &e->ring, (now + costs[backward ? index : next]) & mask,
                            entry_of(next, side, BY_STEP), is_useful);
    }
    return going;
}

/* They all go into one bucket. */
static bool queue_turns(engine *e, const int *settled, size_t count) {
    int turns[2 * BATCH];
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned index = index_in(settled[i]);
        unsigned right = (side_in(settled[i]) + 1) % DIRECTIONS;
        unsigned left = (right + 2) % DIRECTIONS;
        turns[listed] = entry_of(index, right, BY_RIGHT_TURN);
        listed += move_into(e->moves[index], right) == UNSETTLED;
        turns[listed] = entry_of(index, left, BY_LEFT_TURN);
        listed += move_into(e->moves[index], left) == UNSETTLED;
    }
    unsigned bucket = ((unsigned)e->distance + (unsigned)e->terrain->turn_cost) & e->ring.mask;
    return pz_add_to_bucket(e->arena, &e->ring, bucket, turns, listed);
}

/* Every move costs less than a whole turn of the ring, so no entry joins this bucket meanwhile. */
static bool empty_bucket(engine *e, unsigned bucket) {
    int settled[BATCH];
    size_t size = entries_in_bucket(&e->ring, bucket);
    for (size_t done = 0; done < size; done += BATCH) {
        size_t taken = size - done < BATCH ? size - done : BATCH;
        size_t count = settle(e->moves, e->ring.first[bucket] + done, taken, settled);
        visit_wanted(e, settled, count);
        e->arena->budget->progress.expanded += count;
        if (!queue_steps(e, settled, count) || !queue_turns(e, settled, count) ||
            !pz_spend(e->arena->budget, STEPS_PER_ENTRY * taken + 4)) {
            return false;
        }
    }
    e->ring.tail[bucket] = e->ring.first[bucket];
    return true;
}

static bool open_engine(engine *e, pz_cells wanted) {
    const terrain *t = e->terrain;
    pz_pos last = {t->grid.rows - 1, t->grid.cols - 1};
    if (!pz_open_window(&e->costs, e->arena, t, (pz_pos){0}, last, OWN_COST) ||
        !open_cell_set(&e->wanted, e->arena, t, wanted)) {
        return false;
    }
    e->end_at = INFINITY;
    e->moves = PZ_NEW_ZEROED(e->arena, uint8_t, (size_t)e->costs.frame.size);
    e->is_wanted = PZ_NEW_ZEROED(e->arena, uint64_t, (size_t)e->costs.frame.size / 64 + 1);
    for (size_t i = 0; e->is_wanted && i < e->wanted.count; i++) {
        int index = window_index(&e->costs, e->wanted.items[i].at);
        e->is_wanted[index / 64] |= UINT64_C(1) << index % 64;
    }
    return e->moves && e->is_wanted &&
           pz_open_ring(e->arena, &e->ring, (unsigned)max_double(t->greatest, 2 * t->turn_cost));
}

/* Queues each side of those cells that are open. The costs lie within two turns of each other. */
static bool start_from(engine *e, pz_cells cells, const side_costs *costs) {
    const double *of = costs->by_side;
    double least = min_double(min_double(of[LEFT], of[UP]), min_double(of[RIGHT], of[DOWN]));
    e->distance = least < INFINITY ? (uint64_t)least : 0;
    bool going = true;
    for (size_t i = 0; going && least < INFINITY && i < cells.count; i++) {
        unsigned index = (unsigned)window_index(&e->costs, cells.items[i]);
        for (unsigned side = 0; going && side < DIRECTIONS; side++) {
            going = ring_add_if(e->arena, &e->ring, (unsigned)(uint64_t)of[side] & e->ring.mask,
                                entry_of(index, side, BY_STEP), e->costs.bytes[index] != 0) &&
                    pz_spend(e->arena->budget, 4);
        }
    }
    return going;
}

/* Goes on until `end_at`, or until a whole turn of the ring is empty. False if the budget stops it.
 */
static bool run(engine *e) {
    for (unsigned empty = 0; empty <= e->ring.mask && (double)e->distance < e->end_at;
         e->distance++) {
        unsigned bucket = (unsigned)e->distance & e->ring.mask;
        if (entries_in_bucket(&e->ring, bucket) == 0) {
            empty++;
            continue;
        }
        empty = 0;
        pz_report_bound(e->arena->budget,
                        e->backward || e->end_at < INFINITY ? 0 : (double)e->distance);
        if (!empty_bucket(e, bucket)) {
            return false;
        }
    }
    return true;
}

bool pz_has_small_turns(const terrain *t) {
    return has_small_costs(t) && !t->hex && !t->passages && t->facing.turn_limit == 0 &&
           t->turn_cost > 0 && fits_a_byte(2 * t->turn_cost) && fits_a_byte(t->turn_cost);
}

/* ---- A path ---- */

typedef struct {
    path_search *search;
    const engine *engine;
    move_node node;   /* the best of a goal; then the one that the path is traced back to */
    double best_cost; /* with its final cost */
} path_finder;

static double note_goal(void *context, move_node node, double cost) {
    path_finder *f = context;
    double whole = cost + (f->search->final_costs ? f->search->final_costs[node.side] : 0);
    if (whole < f->best_cost) {
        f->node = node;
        f->best_cost = whole;
        f->search->cost = cost;
    }
    return f->best_cost;
}

/* Takes back the turns on a cell, and then the step into it. */
static pz_pos cell_before(void *self, pz_pos cell) {
    path_finder *f = self;
    uint8_t moves = f->engine->moves[window_index(&f->engine->costs, cell)];
    for (unsigned move; (move = move_into(moves, (unsigned)f->node.side)) != BY_STEP;) {
        f->node.side = (f->node.side + (move == BY_LEFT_TURN ? 1 : DIRECTIONS - 1)) % DIRECTIONS;
    }
    return step_from(cell, opposite(f->node.side));
}

search_end pz_turning_path(path_search *search) {
    engine e = {.arena = search->arena, .terrain = search->terrain, .visit = note_goal};
    path_finder f = {.search = search, .engine = &e, .best_cost = INFINITY};
    side_costs turns = pz_costs_of_turns(search->terrain, search->facing);
    e.context = &f;
    if (!open_engine(&e, search->goals) || !start_from(&e, (pz_cells){&search->start, 1}, &turns) ||
        !run(&e)) {
        return SEARCH_STOPPED;
    }
    return f.best_cost < INFINITY ? trace_back(search, f.node.cell, cell_before, &f)
                                  : SEARCH_EXHAUSTED;
}

/* ---- Costs by side ---- */

typedef struct {
    engine engine;     /* the value of each wanted cell is its last place among the sources */
    side_costs *costs; /* by that place */
    size_t missing;    /* sides of those cells */
} cost_finder;

static side_costs *costs_of(const cost_finder *f, pz_pos cell) {
    const cell_value *source = cell_values_find(&f->engine.wanted, cell);
    return source ? &f->costs[(size_t)source->value] : NULL;
}

static double note_source(void *context, move_node node, double cost) {
    cost_finder *f = context;
    side_costs *costs = costs_of(f, node.cell);
    if (costs) {
        costs->by_side[node.side] = cost;
    }
    return --f->missing > 0 ? INFINITY : cost;
}

static void list_sources(cost_finder *f, pz_cells sources) {
    f->missing = f->engine.wanted.count * DIRECTIONS;
    for (size_t i = 0; i < sources.count; i++) {
        f->costs[i] = (side_costs){{INFINITY, INFINITY, INFINITY, INFINITY}};
        cell_value *source = cell_values_find(&f->engine.wanted, sources.items[i]);
        if (source) {
            source->value = (double)i;
        }
    }
}

bool pz_turning_costs(pz_budget *budget, const terrain *t, pz_cells sources, pz_cells goals,
                      const side_costs *final_costs, side_costs *costs) {
    pz_arena scratch = pz_arena_open(budget);
    cost_finder f = {.engine = {.arena = &scratch,
                                .terrain = t,
                                .backward = true,
                                .visit = note_source,
                                .context = &f}};
    f.costs = costs;
    bool is_done = open_engine(&f.engine, sources);
    if (is_done) {
        list_sources(&f, sources);
        is_done = f.missing == 0 || (start_from(&f.engine, goals, final_costs) && run(&f.engine));
    }
    for (size_t i = 0; is_done && i < sources.count; i++) {
        const side_costs *found = costs_of(&f, sources.items[i]); /* a cell may be listed twice */
        costs[i] = found ? *found : costs[i];
    }
    pz_arena_close(&scratch);
    return is_done;
}
