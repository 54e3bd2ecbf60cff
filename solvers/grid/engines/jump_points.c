/* Jump point search (Harabor and Grastien, 2011), with the block scans and the pruning of
 * intermediate jump points of their 2014 paper. It is for uniform terrain.
 *
 * Among the shortest paths there is always one that takes its diagonal steps as early as it can,
 * and otherwise turns only at a jump point: a cell beside which a wall has just ended, or is just
 * ending if steps may cut corners. So A* over the jump points alone, with a consistent heuristic,
 * finds a shortest path or proves that there is none. A diagonal run scans both of its straight
 * directions at every step and queues what it sees, so each node is reached from its parent by one
 * octile line. */
#include "grid/engines/path_engines.h"

#include "grid/engines/jump_nodes.h"
#include "grid/engines/jump_queue.h"
#include "grid/engines/jump_scans.h"
#include "grid/terrain/avx2.h"
#include "grid/terrain/octile_line.h"

/* The lengths of the two kinds of step. Their ratio is a convergent of the root of 2, so close that
 * sums of fewer than STRAIGHT steps compare exactly as the true lengths do. */
#define STRAIGHT UINT64_C(93222358)
#define DIAGONAL UINT64_C(131836323)

/* By this share, a cost that is worked out from a length may be off through rounding. */
#define ROUNDING 1e-12

enum { EXPANSIONS_PER_REPORT = 256 };

typedef struct {
    path_search *search;
    bit_planes planes;
    const landmarks *landmarks; /* may be NULL */
    pz_pos goal;
    jump_nodes nodes;
    jump_queue open;
    uint32_t current; /* the node that is being expanded */
    bool failed;
} engine;

static uint64_t open_length(pz_pos from, pz_pos to) {
    int rows = abs(to.row - from.row);
    int cols = abs(to.col - from.col);
    return STRAIGHT * (uint64_t)max_int(rows, cols) +
           (DIAGONAL - STRAIGHT) * (uint64_t)min_int(rows, cols);
}

static inline uint64_t bound_of(const engine *e, pz_pos cell) {
    uint64_t bound = open_length(cell, e->goal);
    if (!e->landmarks) {
        return bound;
    }
    double cost = landmark_bound(e->landmarks, &e->search->terrain->grid, cell, e->goal);
    double known = min_double(cost / e->search->terrain->least * STRAIGHT, 0x1p60) * (1 - ROUNDING);
    return known > (double)bound ? (uint64_t)known : bound;
}

static inline void reach(engine *e, uint64_t key, int heading, uint64_t length) {
    jump_node *n = jump_node_at(&e->nodes, key);
    if (!n) {
        e->failed = true;
    } else if (length < n->length) {
        *n = (jump_node){key, length, e->current, (int8_t)heading, false};
        heap_entry entry = {length + bound_of(e, cell_of_key(key)), (uint64_t)(n - e->nodes.items)};
        e->failed |= !jump_queue_push(&e->open, e->search->arena, entry);
    }
}

/* A cell to be reached, by the steps from the node that is being expanded. */
typedef struct {
    int diagonal_steps, straight_steps;
    int heading; /* of the last step */
} sighting;

/* A diagonal run is broken off, and its cell queued, after so many steps; or sooner if it leads
 * away from the goal, since the rest is then often not needed. */
enum { LONGEST_RUN = 64, STEPS_AWAY = 32 };

/* What so many steps add to a cell's key. */
static inline uint64_t key_of_steps(int heading, int count) {
    pz_pos step = step_of(heading);
    return (uint64_t)((step.row * (INT64_C(1) << 32) + step.col) * count);
}

static __attribute__((noinline)) void reach_sightings(engine *e, int diagonal,
                                                      const sighting *first, const sighting *end) {
    const uint64_t key = e->nodes.items[e->current].key;
    const uint64_t length = e->nodes.items[e->current].length;
    for (const sighting *s = first; s < end; s++) {
        reach(e,
              key + key_of_steps(diagonal, s->diagonal_steps) +
                  key_of_steps(s->heading, s->straight_steps),
              s->heading,
              length + DIAGONAL * (uint64_t)s->diagonal_steps +
                  STRAIGHT * (uint64_t)s->straight_steps);
    }
}

/* 1 or 0, so that results combine without branches. */
static inline unsigned is_open(const engine *e, pz_pos cell) {
    return is_open_bit(&e->planes, cell.row, cell.col);
}

/* A quadrant is a diagonal and the directions on both sides of it. Quadrant q lies between
 * direction q and the next. The next two functions give a bit for each one that leads round a wall,
 * from a cell that was entered on this heading. */

static inline unsigned turns_after_straight(const engine *e, bool cuts, pz_pos cell, int heading) {
    pz_pos ahead = cuts ? step_from(cell, heading) : cell;
    pz_pos behind = step_from(ahead, opposite(heading));
    unsigned quadrants = 0;
    for (int turn = 1; turn < DIRECTIONS; turn += 2) {
        int side = (heading + turn) & (DIRECTIONS - 1);
        unsigned has_ended =
            is_open(e, step_from(ahead, side)) & ~is_open(e, step_from(behind, side));
        quadrants |= has_ended << (turn == 1 ? heading : side);
    }
    return quadrants;
}

/* There are none unless the step has cut a corner. */
static inline unsigned turns_after_diagonal(const engine *e, pz_pos cell, int heading) {
    unsigned quadrants = 0;
    for (int i = 0; i < 2; i++) {
        pz_pos passed = step_from(cell, opposite((heading + i) % DIRECTIONS));
        int quadrant = (heading + 1 + 2 * i) % DIRECTIONS;
        unsigned has_ended =
            ~is_open(e, passed) & is_open(e, step_from(cell, DIRECTIONS + quadrant));
        quadrants |= has_ended << quadrant;
    }
    return quadrants;
}

/* Notes where a scan ends, without a branch, which could not be predicted. */
SPECIALISED sighting *look_ahead(sighting *next, scanner s, bool cuts, int direction,
                                 int diagonal_steps) {
    run_end end = scan(s, cuts);
    *next = (sighting){diagonal_steps, end.steps, direction};
    return next + end.is_jump_point;
}

/* The goal is seen if a diagonal run of so many steps has crossed its row or column, and the scan
 * from there gets to it. */
SPECIALISED sighting *look_for_goal(sighting *next, const engine *e, bool cuts, pz_pos from,
                                    pz_pos step, int steps) {
    int rows = step.row * (e->goal.row - from.row);
    int cols = step.col * (e->goal.col - from.col);
    int crossing = min_int(rows, cols);
    if ((unsigned)crossing > (unsigned)steps) {
        return next;
    }
    int direction = heading_of_step(rows > cols ? (pz_pos){step.row, 0} : (pz_pos){0, step.col});
    run_end end = scan(scanner_at(&e->planes, after_steps(from, step, crossing), direction), cuts);
    *next = (sighting){crossing, abs(rows - cols), direction};
    return next + (next->straight_steps <= end.steps);
}

/* Runs along a diagonal, scans both of its directions from each cell, and reaches what it sees. */
SPECIALISED void scan_quadrant(engine *e, pz_diagonal rule, pz_pos from, int diagonal) {
    const bool cuts = cuts_corners(rule);
    const pz_pos step = step_of(diagonal);
    const int across = step.col > 0 ? RIGHT : LEFT;
    const int along = step.row > 0 ? DOWN : UP;
    scanner row = scanner_at(&e->planes, from, across);
    scanner column = scanner_at(&e->planes, from, along);
    int towards_goal =
        min_int(step.row * (e->goal.row - from.row), step.col * (e->goal.col - from.col));
    int packed =
        step.col > 0 ? e->planes.end_col - 2 - from.col : from.col - 1 - e->planes.first_col;
    int most_steps = min_int(min_int(max_int(towards_goal, 0) + STEPS_AWAY, LONGEST_RUN), packed);
    sighting seen[2 * LONGEST_RUN + 2];
    sighting *next = seen;
    int steps = 0;
    while (true) {
        next = look_ahead(next, row, cuts, across, steps);
        next = look_ahead(next, column, cuts, along, steps);
        if (!can_step_aside(row, rule, step.row)) {
            break;
        }
        steps++;
        if (steps == most_steps ||
            (cuts && turns_after_diagonal(e, after_steps(from, step, steps), diagonal))) {
            *next++ = (sighting){steps, 0, diagonal};
            break;
        }
        move_scanner(&row, across, step);
        move_scanner(&column, along, step);
    }
    reach_sightings(e, diagonal, seen, look_for_goal(next, e, cuts, from, step, steps));
    pz_count_steps(e->search->arena->budget, 4 + 4 * (size_t)steps);
}

SPECIALISED void expand(engine *e, pz_diagonal rule, pz_pos cell, int heading) {
    unsigned quadrants = (1U << DIRECTIONS) - 1;
    if (heading < DIRECTIONS) {
        quadrants = turns_after_straight(e, cuts_corners(rule), cell, heading);
    } else if (heading != NO_HEADING) {
        quadrants = 1U << heading % DIRECTIONS |
                    (cuts_corners(rule) ? turns_after_diagonal(e, cell, heading) : 0);
    }
    for (; quadrants; quadrants &= quadrants - 1) {
        switch (__builtin_ctz(quadrants)) {
        case LEFT:
            scan_quadrant(e, rule, cell, DIRECTIONS + LEFT);
            break;
        case UP:
            scan_quadrant(e, rule, cell, DIRECTIONS + UP);
            break;
        case RIGHT:
            scan_quadrant(e, rule, cell, DIRECTIONS + RIGHT);
            break;
        default:
            scan_quadrant(e, rule, cell, DIRECTIONS + DOWN);
        }
    }
}

static void expand_by_rule(engine *e, pz_pos cell, int heading) {
    pz_diagonal rule = e->search->terrain->diagonal;
    if (!cuts_corners(rule)) {
        expand(e, PZ_DIAGONAL_BOTH_SIDES_OPEN, cell, heading);
    } else {
        expand(e, rule == PZ_DIAGONAL_ALWAYS ? rule : PZ_DIAGONAL_ONE_SIDE_OPEN, cell, heading);
    }
}

static double cost_of(const engine *e, uint64_t length) {
    return (double)length * (1.0 / STRAIGHT) * e->search->terrain->least;
}

/* Turns the links to the parents round, and follows them from the start, which is node 0. */
static search_end write_path(const engine *e) {
    path_search *s = e->search;
    jump_node *nodes = e->nodes.items;
    uint32_t next = 0;
    for (uint32_t at = e->current; at != 0;) {
        uint32_t parent = nodes[at].parent;
        nodes[at].parent = next;
        next = at;
        at = parent;
    }
    size_t first = s->path.count - 1;
    for (; next != 0; next = nodes[next].parent) {
        if (!append_octile_line(&s->arena->budget->kept, &s->path, cell_of_key(nodes[next].key),
                                false)) {
            return SEARCH_STOPPED;
        }
    }
    s->cost = cost_of(e, nodes[e->current].length);
    return pz_expand_runs(s->arena->budget, &s->path, first) ? SEARCH_FOUND : SEARCH_STOPPED;
}

/* A search seldom spans the grid, so the columns are packed as it gets to them. A run from this
 * cell needs those beside its first step, and is broken off where they end. */
static inline bool pack_columns_around(engine *e, pz_pos cell) {
    path_search *s = e->search;
    if (cell.col - 2 >= e->planes.first_col && cell.col + 2 < e->planes.end_col) {
        return true;
    }
    bool is_packed = pz_pack_columns(&s->planes, s->arena->budget, &s->terrain->grid, cell.col - 2,
                                     cell.col + 2);
    e->planes = s->planes;
    return is_packed;
}

static search_end run(engine *e) {
    path_search *s = e->search;
    pz_budget *budget = s->arena->budget;
    reach(e, cell_key(s->start), NO_HEADING, 0);
    while (!jump_queue_is_empty(&e->open) && !e->failed) {
        e->current = (uint32_t)jump_queue_pop(&e->open);
        jump_node *n = &e->nodes.items[e->current];
        pz_pos cell = cell_of_key(n->key);
        if (same_cell(cell, e->goal)) {
            return write_path(e);
        }
        if (n->is_expanded) {
            continue;
        }
        if (!spend_on_search(s, 24) || !note_explored(s, cell) || !pack_columns_around(e, cell)) {
            return SEARCH_STOPPED;
        }
        n->is_expanded = true;
        if (budget->progress.expanded++ % EXPANSIONS_PER_REPORT == 0) {
            pz_report_bound(budget,
                            cost_of(e, n->length + open_length(cell, e->goal)) * (1 - ROUNDING));
        }
        expand_by_rule(e, cell, n->heading);
    }
    return e->failed ? SEARCH_STOPPED : SEARCH_EXHAUSTED;
}

FOR_AVX2 static search_end run_avx2(engine *e) {
    return run(e);
}

/* Whether the octile line between two open cells meets and passes no wall. It reads the costs, so
 * that a query that it answers need not pack the grid into bits. */
static bool has_open_line(const pz_grid *grid, pz_pos from, pz_pos to) {
    pz_pos corner = octile_corner(from, to);
    for (pz_pos step = step_towards(from, to); !same_cell(from, corner);) {
        pz_pos next = after_steps(from, step, 1);
        if (grid_cost(grid, next) == 0 || grid_cost(grid, (pz_pos){from.row, next.col}) == 0 ||
            grid_cost(grid, (pz_pos){next.row, from.col}) == 0) {
            return false;
        }
        from = next;
    }
    for (pz_pos step = step_towards(from, to); !same_cell(from, to);) {
        from = after_steps(from, step, 1);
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
    bool is_shared = s->map && s->map->planes.by_rows.bytes;
    s->planes = is_shared ? s->map->planes : s->packed_rows;
    if (!s->planes.by_rows.bytes && !pz_pack_rows(&s->planes, s->query_arena, &t->grid, t->least)) {
        return false;
    }
    if (is_shared && t->changes.count > 0 && !pz_bit_planes_copy(&s->planes, s->query_arena)) {
        return false;
    }
    /* Columns that are packed later take the changes from the rows. */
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
        pz_budget *budget = search->arena->budget;
        size_t first = search->path.count - 1;
        return append_octile_line(&budget->kept, &search->path, goal, !is_direct) &&
                       pz_expand_runs(budget, &search->path, first)
                   ? SEARCH_FOUND
                   : SEARCH_STOPPED;
    }
    engine e = {.search = search,
                .landmarks = usable_landmarks(search->map, t, search->start),
                .goal = goal};
    size_t likely_nodes = 2 * (size_t)octile_steps(search->start, goal);
    if (!find_planes(search) || !jump_nodes_open(&e.nodes, search->arena, likely_nodes)) {
        return SEARCH_STOPPED;
    }
    e.planes = search->planes;
    return has_avx2() ? run_avx2(&e) : run(&e);
}
