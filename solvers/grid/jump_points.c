/* Jump point search (Harabor and Grastien, 2011 and 2014), for even costs where no corner is cut.
 *
 * Of all the equally short ways, one takes its diagonal steps as early as it can, and turns only
 * where a wall ends. So A* need visit only those cells. A diagonal run looks along both its
 * straight directions at every step, and what it sees is queued at once: each node is reached by
 * some diagonal steps and then some straight ones. */
#include "core/heap.h"
#include "grid/prepared_map.h"

/* Lengths that differ by less are the same sum in another order: a + b times the root of 2 can't
 * come nearer to another such length on a grid of this size. */
#define ROUNDING 1e-9

typedef struct {
    double length, bound;
    uint32_t parent;
    int8_t direction; /* of its last step; -1 for the start */
    bool expanded;
} node;

typedef struct {
    grid_search *search;
    bit_planes planes;
    const jump_row *table; /* these two may be NULL */
    const landmarks *landmarks;
    pz_pos goal;
    double per_cost; /* steps for a unit of cost */
    pz_state_table nodes;
    pz_heap open;
    uint32_t current;
    bool failed;
} jumper;

static node *node_of(const jumper *j, uint32_t id) {
    return state_data(&j->nodes, id);
}

static double bound_of(const jumper *j, pz_pos cell) {
    double bound =
        open_distance(PZ_DIAGONAL_ALWAYS, abs(cell.row - j->goal.row), abs(cell.col - j->goal.col));
    double known =
        j->landmarks
            ? landmark_bound(j->landmarks, &j->search->terrain->grid, cell, j->goal) * j->per_cost
            : 0;
    return known > bound ? known : bound;
}

static void reach(jumper *j, pz_pos cell, int direction, double length) {
    uint64_t key = cell_key(cell);
    uint32_t hash = state_hash(&j->nodes, &key);
    uint32_t id = state_find(&j->nodes, &key, hash);
    if (id != NO_STATE && node_of(j, id)->length <= length + ROUNDING) {
        return;
    }
    double bound = id == NO_STATE ? bound_of(j, cell) : node_of(j, id)->bound;
    if (id == NO_STATE && (id = pz_state_table_add(&j->nodes, &key, hash)) == NO_STATE) {
        j->failed = true;
        return;
    }
    *node_of(j, id) = (node){length, bound, j->current, (int8_t)direction, false};
    j->failed |=
        !heap_push(j->search->arena, &j->open, (heap_entry){priority_of(length + bound), id});
}

static inline run_end stored_run_from(const jumper *j, pz_pos cell, int heading) {
    return stored_run(&j->table[grid_index(&j->search->terrain->grid, cell)], heading);
}

static inline __attribute__((always_inline)) void run_straight(jumper *j, pz_pos from,
                                                               int direction, double length) {
    bool along_row = direction == LEFT || direction == RIGHT;
    int sign = direction == RIGHT || direction == DOWN ? 1 : -1;
    const bit_plane *plane = along_row ? &j->planes.by_rows : &j->planes.by_cols;
    int line = along_row ? from.row : from.col;
    int place = along_row ? from.col : from.row;
    run_end end = j->table   ? stored_run_from(j, from, direction)
                  : sign > 0 ? scan_up(plane, line, place)
                             : scan_down(plane, line, place);
    if (line == (along_row ? j->goal.row : j->goal.col)) {
        int to_goal = sign * ((along_row ? j->goal.col : j->goal.row) - place);
        end = to_goal >= 0 && to_goal <= end.steps ? (run_end){to_goal, true} : end;
    }
    if (end.jumps) {
        place += sign * end.steps;
        reach(j, along_row ? (pz_pos){line, place} : (pz_pos){place, line}, direction,
              length + end.steps);
    }
}

static inline __attribute__((always_inline)) void run_diagonally(jumper *j, pz_pos from, int side,
                                                                 double length) {
    const bit_planes *planes = &j->planes;
    pz_pos step = step_from((pz_pos){0, 0}, DIRECTIONS + side);
    int steps = 1;
    for (; is_open_bit(planes, from.row + step.row, from.col) &&
           is_open_bit(planes, from.row, from.col + step.col) &&
           is_open_bit(planes, from.row + step.row, from.col + step.col);
         steps++) {
        from = (pz_pos){from.row + step.row, from.col + step.col};
        run_straight(j, from, side, length + steps * SQRT_2);
        run_straight(j, from, (side + 1) & 3, length + steps * SQRT_2);
    }
    pz_count_steps(j->search->arena->budget, 8 * (size_t)steps);
}

/* The same by the table, which skips the steps that see nothing. It knows no goal, so the run also
 * stops where it comes in line with that. */
static inline __attribute__((always_inline)) void leap_diagonally(jumper *j, pz_pos from, int side,
                                                                  double length) {
    pz_pos step = step_from((pz_pos){0, 0}, DIRECTIONS + side);
    int in_line = min_int((j->goal.row - from.row) * step.row, (j->goal.col - from.col) * step.col);
    for (int steps = 0;;) {
        run_end end = stored_run_from(j, from, DIRECTIONS + side);
        end = in_line > steps && in_line - steps <= end.steps ? (run_end){in_line - steps, true}
                                                              : end;
        if (!end.jumps) {
            return;
        }
        steps += end.steps;
        from = (pz_pos){from.row + end.steps * step.row, from.col + end.steps * step.col};
        run_straight(j, from, side, length + steps * SQRT_2);
        run_straight(j, from, (side + 1) & 3, length + steps * SQRT_2);
        pz_count_steps(j->search->arena->budget, 8);
    }
}

/* A bit for each heading worth taking: straight on, and round each wall that has just ended. */
static unsigned headings_from(const jumper *j, pz_pos cell, int direction) {
    if (direction < 0) {
        return UINT8_MAX;
    }
    unsigned headings = 1U << direction;
    pz_pos behind = step_from(cell, opposite(direction));
    for (int turn = 1; turn < DIRECTIONS; turn += 2) {
        int side = (direction + turn) & 3;
        pz_pos beside = step_from(cell, side);
        pz_pos wall = step_from(behind, side);
        unsigned forced = is_open_bit(&j->planes, beside.row, beside.col) &&
                          !is_open_bit(&j->planes, wall.row, wall.col);
        headings |= forced << side | forced << (DIRECTIONS + (turn == 1 ? direction : side));
    }
    return headings;
}

static void expand(jumper *j, pz_pos cell, node n) {
    unsigned headings = headings_from(j, cell, n.direction);
#pragma GCC unroll 4
    for (int side = 0; side < DIRECTIONS; side++) {
        if (headings >> side & 1) {
            run_straight(j, cell, side, n.length);
        }
        if (headings >> (DIRECTIONS + side) & 1) {
            j->table ? leap_diagonally(j, cell, side, n.length)
                     : run_diagonally(j, cell, side, n.length);
        }
    }
}

static int sign_of(int value) {
    return (value > 0) - (value < 0);
}

/* Backward, each leg is straight until its start lies on a diagonal. */
static search_end trace(jumper *j, uint32_t id) {
    grid_search *s = j->search;
    pz_arena *kept = &s->arena->budget->kept;
    s->cost = node_of(j, id)->length * s->terrain->least;
    if (!PZ_RESERVE(kept, &s->path, (size_t)node_of(j, id)->length + 2) || !s->path.items) {
        return SEARCH_STOPPED;
    }
    pz_pos *next = s->path.items;
    pz_pos cell = *next++ = j->goal;
    while ((id = node_of(j, id)->parent) != NO_STATE) {
        pz_pos to = cell_of_key(*state_key(&j->nodes, id));
        int rows = abs(to.row - cell.row);
        int cols = abs(to.col - cell.col);
        pz_pos step = {sign_of(to.row - cell.row), sign_of(to.col - cell.col)};
        pz_pos straight = {rows > cols ? step.row : 0, rows > cols ? 0 : step.col};
        for (int i = abs(rows - cols); i > 0; i--) {
            *next++ = cell = (pz_pos){cell.row + straight.row, cell.col + straight.col};
        }
        for (int i = min_int(rows, cols); i > 0; i--) {
            *next++ = cell = (pz_pos){cell.row + step.row, cell.col + step.col};
        }
    }
    s->path.count = (size_t)(next - s->path.items);
    return SEARCH_FOUND;
}

search_end pz_grid_jump_points(grid_search *search) {
    const pz_grid_map *map = search->map;
    pz_budget *budget = search->arena->budget;
    jumper j = {.search = search,
                .table = map ? map->jumps : NULL,
                .landmarks = map && map->landmarks.wide ? &map->landmarks : NULL,
                .goal = search->goals[0],
                .per_cost = 1 / search->terrain->least,
                .current = NO_STATE};
    j.planes = map ? map->planes : j.planes;
    if ((!j.planes.by_rows.bytes &&
         !pz_bit_planes_open(&j.planes, search->arena, &search->terrain->grid)) ||
        !pz_state_table_init(&j.nodes, search->arena, 1, sizeof(node))) {
        return SEARCH_STOPPED;
    }
    for (reach(&j, search->start, -1, 0); !j.failed && j.open.count > 0;) {
        node *n = node_of(&j, j.current = (uint32_t)heap_pop(&j.open).value);
        pz_pos cell = cell_of_key(*state_key(&j.nodes, j.current));
        if (same_cell(cell, j.goal)) {
            return trace(&j, j.current);
        }
        if (!n->expanded) {
            n->expanded = true;
            budget->progress.expanded++;
            pz_report_bound(budget,
                            (n->length + n->bound) * search->terrain->least * (1 - ROUNDING));
            expand(&j, cell, *n);
            j.failed |= !note_explored(search, cell) || !pz_spend(budget, 48);
        }
    }
    return j.failed ? SEARCH_STOPPED : SEARCH_EXHAUSTED;
}
