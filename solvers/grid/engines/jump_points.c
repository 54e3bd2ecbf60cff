/* Jump point search (Harabor and Grastien, 2011), with the block scans and the pruning of
 * intermediate jump points of their 2014 paper. It is for uniform terrain.
 *
 * Among the shortest paths there is always one that takes its diagonal steps as early as it can,
 * and otherwise turns only at a jump point: a cell beside which a wall has just ended. So A* over
 * the jump points alone, with a consistent heuristic, finds a shortest path or proves that there is
 * none. A diagonal run scans both of its straight directions at every step and queues what it sees,
 * so each node is reached from its parent by one octile line. */
#include "grid/engines/path_engines.h"

#include "core/heap.h"
#include "grid/engines/jump_nodes.h"
#include "grid/terrain/avx2.h"
#include "grid/terrain/octile_line.h"

/* Lengths that differ by less are the same sum in another order. Two different lengths, each a
 * whole number plus a multiple of the root of 2, can't be this close on a grid of our size. */
#define ROUNDING 1e-9

typedef struct {
    path_search *search;
    bit_planes planes;
    const landmarks *landmarks; /* may be NULL */
    pz_pos goal;
    double steps_per_cost;
    jump_nodes nodes;
    pz_heap open;
    heap_entry
        held; /* the best successor of `current`, which is often next and so skips the heap */
    bool is_holding;
    uint32_t current; /* the node that is being expanded */
    bool failed;
} engine;

static double bound_of(const engine *e, pz_pos cell) {
    double bound = open_distance_between(PZ_DIAGONAL_ALWAYS, cell, e->goal);
    if (!e->landmarks) {
        return bound;
    }
    double known = landmark_bound(e->landmarks, &e->search->terrain->grid, cell, e->goal);
    return max_double(bound, known * e->steps_per_cost);
}

static inline void push(engine *e, heap_entry entry) {
    if (!e->is_holding) {
        e->held = entry;
        e->is_holding = true;
        return;
    }
    heap_entry worse = entry.priority <= e->held.priority ? e->held : entry;
    e->held = entry.priority <= e->held.priority ? entry : e->held;
    e->failed |= !heap_push(e->search->arena, &e->open, worse);
}

/* Sets `current` to the node of the least estimate. False if there is none. */
static inline bool pop(engine *e) {
    if (e->is_holding && (e->open.count == 0 || e->held.priority <= e->open.items[0].priority)) {
        e->current = (uint32_t)e->held.value;
    } else if (e->is_holding) {
        /* Putting the held entry last makes the pop sift it down from the top. */
        e->failed |= !PZ_APPEND(e->search->arena, &e->open, e->held);
        e->current = (uint32_t)heap_pop(&e->open).value;
    } else if (e->open.count > 0) {
        e->current = (uint32_t)heap_pop(&e->open).value;
    } else {
        return false;
    }
    e->is_holding = false;
    return true;
}

static __attribute__((noinline)) void reach(engine *e, pz_pos cell, int direction, double length) {
    jump_node *n = jump_node_at(&e->nodes, cell);
    if (!n) {
        e->failed = true;
    } else if (length + ROUNDING < n->length) {
        *n = (jump_node){cell, length, e->current, (int8_t)direction, false};
        push(e,
             (heap_entry){priority_of(length + bound_of(e, cell)), (uint64_t)(n - e->nodes.items)});
    }
}

/* Where a straight run ends: at a jump point, or before a wall. */
typedef struct {
    int steps;
    bool is_jump_point;
} run_end;

/* Scans to the right or down. A side's bit is a stop where it is open and the one before is not. */
static inline run_end scan_forward(const bit_plane *plane, int line, int place) {
    int shift = place & 7;
    const uint8_t *at = plane_byte(plane, line, place);
    for (int steps = 0;; steps += SCAN_CELLS, at += SCAN_CELLS / 8) {
        uint64_t own = load_bits(at) >> shift;
        uint64_t one = load_bits(at - plane->stride) >> shift;
        uint64_t other = load_bits(at + plane->stride) >> shift;
        uint64_t stops = ((one & ~(one << 1)) | (other & ~(other << 1)) | ~own) &
                         ((UINT64_C(2) << SCAN_CELLS) - 2);
        if (stops) {
            int first = __builtin_ctzll(stops);
            bool is_open = own >> first & 1;
            return (run_end){steps + first - !is_open, is_open};
        }
    }
}

/* The mirror image of scan_forward: to the left or up. */
static inline run_end scan_backward(const bit_plane *plane, int line, int place) {
    int shift = 7 - (place & 7);
    const uint8_t *at = plane_byte(plane, line, place) - 7;
    for (int steps = 0;; steps += SCAN_CELLS, at -= SCAN_CELLS / 8) {
        uint64_t own = load_bits(at) << shift;
        uint64_t one = load_bits(at - plane->stride) << shift;
        uint64_t other = load_bits(at + plane->stride) << shift;
        uint64_t stops = ((one & ~(one >> 1)) | (other & ~(other >> 1)) | ~own) &
                         (UINT64_MAX >> 1 & UINT64_MAX << (63 - SCAN_CELLS));
        if (stops) {
            int first = __builtin_clzll(stops);
            bool is_open = own << first >> 63;
            return (run_end){steps + first - !is_open, is_open};
        }
    }
}

/* Inlined, so that each direction gets code of its own. The goal counts as a jump point. */
static inline __attribute__((always_inline)) void run_straight(engine *e, pz_pos from,
                                                               int direction, double length) {
    bool along_row = direction == LEFT || direction == RIGHT;
    int sign = direction == RIGHT || direction == DOWN ? 1 : -1;
    const bit_plane *plane = along_row ? &e->planes.by_rows : &e->planes.by_cols;
    int line = along_row ? from.row : from.col;
    int place = along_row ? from.col : from.row;
    run_end end = sign > 0 ? scan_forward(plane, line, place) : scan_backward(plane, line, place);
    if (line == (along_row ? e->goal.row : e->goal.col)) {
        int to_goal = sign * ((along_row ? e->goal.col : e->goal.row) - place);
        if (to_goal >= 0 && to_goal <= end.steps) {
            end = (run_end){to_goal, true};
        }
    }
    if (end.is_jump_point) {
        place += sign * end.steps;
        reach(e, along_row ? (pz_pos){line, place} : (pz_pos){place, line}, direction,
              length + end.steps);
    }
}

/* Runs along the diagonal between the direction `side` and the next. */
static inline __attribute__((always_inline)) void run_diagonally(engine *e, pz_pos from, int side,
                                                                 double length) {
    pz_pos step = step_from((pz_pos){0, 0}, DIRECTIONS + side);
    int steps = 1;
    for (; is_open_diagonal(&e->planes, from, step); steps++) {
        from = (pz_pos){from.row + step.row, from.col + step.col};
        run_straight(e, from, side, length + steps * SQRT_2);
        run_straight(e, from, (side + 1) % DIRECTIONS, length + steps * SQRT_2);
    }
    pz_count_steps(e->search->arena->budget, 4 * (size_t)steps);
}

/* A bit for each heading worth taking: straight on, and round each wall that has just ended. */
static unsigned headings_from(const engine *e, pz_pos cell, int direction) {
    if (direction < 0) {
        return (1U << HEADINGS) - 1;
    }
    unsigned headings = 1U << direction;
    pz_pos behind = step_from(cell, opposite(direction));
    for (int turn = 1; turn < DIRECTIONS; turn += 2) {
        int side = (direction + turn) % DIRECTIONS;
        int diagonal = DIRECTIONS + (turn == 1 ? direction : side);
        pz_pos beside = step_from(cell, side);
        pz_pos wall = step_from(behind, side);
        unsigned is_forced = is_open_bit(&e->planes, beside.row, beside.col) &&
                             !is_open_bit(&e->planes, wall.row, wall.col);
        headings |= is_forced << side | is_forced << diagonal;
    }
    return headings;
}

static void expand(engine *e, jump_node n) {
    pz_pos cell = n.cell;
    unsigned headings = headings_from(e, cell, n.direction);
#pragma GCC unroll 4
    for (int side = 0; side < DIRECTIONS; side++) {
        if (headings >> side & 1) {
            run_straight(e, cell, side, n.length);
        }
        if (headings >> (DIRECTIONS + side) & 1) {
            run_diagonally(e, cell, side, n.length);
        }
    }
}

/* Counts the steps, and then writes each node's line into its place, from the goal back. The start
 * is node 0. */
static search_end write_path(const engine *e) {
    path_search *s = e->search;
    const jump_node *nodes = e->nodes.items;
    size_t steps = 0;
    for (const jump_node *n = &nodes[e->current]; n != nodes; n = &nodes[n->parent]) {
        steps += octile_steps(nodes[n->parent].cell, n->cell);
    }
    pz_pos *cells = reserve_path(s, steps);
    if (!cells) {
        return SEARCH_STOPPED;
    }
    s->path.count += steps;
    s->cost = nodes[e->current].length * s->terrain->least;
    for (const jump_node *n = &nodes[e->current]; n != nodes; n = &nodes[n->parent]) {
        steps -= octile_steps(nodes[n->parent].cell, n->cell);
        write_octile_line(cells + steps, nodes[n->parent].cell, n->cell, false);
    }
    return SEARCH_FOUND;
}

static search_end run(engine *e) {
    path_search *s = e->search;
    pz_budget *budget = s->arena->budget;
    reach(e, s->start, -1, 0);
    while (pop(e) && !e->failed) {
        jump_node *n = &e->nodes.items[e->current];
        if (same_cell(n->cell, e->goal)) {
            return write_path(e);
        }
        if (n->is_expanded) {
            continue;
        }
        if (!spend_on_search(s, 24) || !note_explored(s, n->cell)) {
            return SEARCH_STOPPED;
        }
        n->is_expanded = true;
        budget->progress.expanded++;
        double estimate = n->length + open_distance_between(PZ_DIAGONAL_ALWAYS, n->cell, e->goal);
        pz_report_bound(budget, estimate * s->terrain->least * (1 - ROUNDING));
        expand(e, *n);
    }
    return e->failed ? SEARCH_STOPPED : SEARCH_EXHAUSTED;
}

FOR_AVX2 static search_end run_avx2(engine *e) {
    return run(e);
}

/* Whether the octile line between two open cells is open. It reads the costs, so that a query that
 * it answers need not pack the grid into bits. */
static bool has_open_line(const pz_grid *grid, pz_pos from, pz_pos to) {
    octile_line line = octile_line_between(from, to);
    for (int i = 0; i < line.diagonal_steps; i++) {
        pz_pos next = {from.row + line.diagonal.row, from.col + line.diagonal.col};
        if (grid_cost(grid, next) == 0 || grid_cost(grid, (pz_pos){from.row, next.col}) == 0 ||
            grid_cost(grid, (pz_pos){next.row, from.col}) == 0) {
            return false;
        }
        from = next;
    }
    for (int i = 0; i < line.straight_steps; i++) {
        from = (pz_pos){from.row + line.straight.row, from.col + line.straight.col};
        if (grid_cost(grid, from) == 0) {
            return false;
        }
    }
    return true;
}

/* Sets the search's planes, unless an earlier leg has: the map's, or new ones, with the changes. */
static bool find_planes(path_search *s) {
    const terrain *t = s->terrain;
    if (s->planes.by_rows.bytes) {
        return true;
    }
    if (s->map && s->map->planes.by_rows.bytes) {
        s->planes = s->map->planes;
        if (t->changes.count > 0 && !pz_bit_planes_copy(&s->planes, s->query_arena)) {
            return false;
        }
    } else if (!pz_bit_planes_open(&s->planes, s->query_arena, &t->grid)) {
        return false;
    }
    for (size_t i = 0; i < t->changes.count; i++) {
        pz_bit_planes_set(&s->planes, t->changes.items[i].at, t->changes.items[i].value > 0);
    }
    return true;
}

search_end pz_grid_jump_points(path_search *search) {
    const terrain *t = search->terrain;
    pz_pos goal = search->goals.items[0];
    bool tries_lines = !search->lists_explored && t->changes.count == 0;
    bool is_direct = tries_lines && has_open_line(&t->grid, search->start, goal);
    if (is_direct || (tries_lines && has_open_line(&t->grid, goal, search->start))) {
        search->cost = open_distance_between(t->diagonal, search->start, goal) * t->least;
        return append_octile_line(&search->arena->budget->kept, &search->path, goal, !is_direct)
                   ? SEARCH_FOUND
                   : SEARCH_STOPPED;
    }
    engine e = {.search = search,
                .landmarks = usable_landmarks(search->map, t, search->start),
                .goal = goal,
                .steps_per_cost = 1 / t->least};
    size_t likely_nodes = 2 * octile_steps(search->start, goal);
    if (!find_planes(search) || !jump_nodes_open(&e.nodes, search->arena, likely_nodes) ||
        !PZ_RESERVE(search->arena, &e.open, 48)) {
        return SEARCH_STOPPED;
    }
    e.planes = search->planes;
    return has_avx2() ? run_avx2(&e) : run(&e);
}
