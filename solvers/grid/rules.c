/* Replays a path step by step, with no knowledge of how it was found. */
#include "grid/rules.h"

#include "core/result_builder.h"
#include "core/sized_options.h"
#include "grid/prepared_map.h"

enum { STEPS_BETWEEN_POLLS = 4096 };

/* NULL if the step is legal. `from` is open. */
static const char *fault_in_step(const terrain *t, pz_pos from, pz_pos to) {
    if (!(cost_at(t, to) > 0)) {
        return "blocked";
    }
    int rows = abs(to.row - from.row);
    int cols = abs(to.col - from.col);
    if (rows + cols == 1) {
        return NULL;
    }
    if (rows != 1 || cols != 1 || t->diagonal == PZ_DIAGONAL_NEVER) {
        return "not_adjacent";
    }
    int open_sides =
        (cost_at(t, (pz_pos){from.row, to.col}) > 0) + (cost_at(t, (pz_pos){to.row, from.col}) > 0);
    return allows_diagonal(t->diagonal, open_sides) ? NULL : "cuts_corner";
}

/* Replays the steps from `*step` up to `end`, and stops early at an illegal one. */
static const char *replay_steps(const terrain *t, const pz_pos *path, size_t *step, size_t end,
                                double *cost) {
    for (; *step < end; ++*step) {
        pz_pos from = path[*step];
        pz_pos to = path[*step + 1];
        const char *fault = fault_in_step(t, from, to);
        if (fault) {
            return fault;
        }
        bool is_diagonal = from.row != to.row && from.col != to.col;
        *cost += is_diagonal ? SQRT_2 * cost_at(t, to) : cost_at(t, to);
    }
    return NULL;
}

/* On a prepared map the replay would take longer than the search. This is replay_steps for a grid
 * of bytes with no changes, and has no branch that depends on the path's direction. It stops before
 * an illegal step, and leaves naming the fault to replay_steps. `rule` is a constant in each call.
 */
static inline __attribute__((always_inline)) void replay_bytes_under(pz_diagonal rule, pz_grid grid,
                                                                     const pz_pos *path,
                                                                     size_t *step, size_t end,
                                                                     double *cost) {
    /* By the step's rows and columns, each plus 1. */
    static const double LENGTHS[3][4] = {{SQRT_2, 1, SQRT_2}, {1, 0, 1}, {SQRT_2, 1, SQRT_2}};
    size_t at = *step;
    double sum = *cost;
    pz_pos from = path[at];
    const uint8_t *left = grid.byte_costs + grid_index(&grid, from);
    for (; at < end && grid_holds(&grid, path[at + 1]); at++) {
        pz_pos to = path[at + 1];
        ptrdiff_t down = to.row - from.row;
        ptrdiff_t right = to.col - from.col;
        bool moves = rule == PZ_DIAGONAL_NEVER ? (down ^ right) & 1 : down | right;
        if ((size_t)(down + 1) > 2 || (size_t)(right + 1) > 2 || !moves) {
            break;
        }
        /* The two cells beside a straight step are its own ends, which are open. */
        const uint8_t *one_side = left + right;
        const uint8_t *other_side = left + down * grid.cols;
        const uint8_t *entered = other_side + right;
        bool cuts_corner = (rule == PZ_DIAGONAL_BOTH_SIDES_OPEN && (!*one_side || !*other_side)) ||
                           (rule == PZ_DIAGONAL_ONE_SIDE_OPEN && !(*one_side | *other_side));
        if (*entered == 0 || cuts_corner) {
            break;
        }
        sum += LENGTHS[down + 1][right + 1] * *entered;
        from = to;
        left = entered;
    }
    *step = at;
    *cost = sum;
}

static void replay_steps_on_bytes(const terrain *t, const pz_pos *path, size_t *step, size_t end,
                                  double *cost) {
    if (t->diagonal == PZ_DIAGONAL_NEVER) {
        replay_bytes_under(PZ_DIAGONAL_NEVER, t->grid, path, step, end, cost);
    } else if (t->diagonal == PZ_DIAGONAL_BOTH_SIDES_OPEN) {
        replay_bytes_under(PZ_DIAGONAL_BOTH_SIDES_OPEN, t->grid, path, step, end, cost);
    } else if (t->diagonal == PZ_DIAGONAL_ONE_SIDE_OPEN) {
        replay_bytes_under(PZ_DIAGONAL_ONE_SIDE_OPEN, t->grid, path, step, end, cost);
    } else if (t->diagonal == PZ_DIAGONAL_ALWAYS) {
        replay_bytes_under(PZ_DIAGONAL_ALWAYS, t->grid, path, step, end, cost);
    }
}

static bool passes_in_order(pz_cells path, pz_cells via) {
    size_t at = 0;
    for (size_t i = 0; i < via.count; i++) {
        while (at < path.count && !same_cell(path.items[at], via.items[i])) {
            at++;
        }
    }
    return at < path.count;
}

static bool is_goal(const pz_grid_query *query, pz_pos cell) {
    pz_cells goals = pz_goals_of(query);
    for (size_t i = 0; i < goals.count; i++) {
        if (same_cell(cell, goals.items[i])) {
            return true;
        }
    }
    return false;
}

pz_replay pz_replay_on(pz_budget *budget, const terrain *t, const pz_grid_query *query,
                       pz_cells via, pz_cells path) {
    pz_replay replay = {.legal = true};
    if (path.count == 0 || !same_cell(path.items[0], query->start)) {
        return pz_illegal(replay, 0, "wrong_start");
    }
    if (!(cost_at(t, path.items[0]) > 0)) {
        return pz_illegal(replay, 0, "blocked");
    }
    for (size_t step = 0, steps = path.count - 1; step < steps;) {
        size_t end = steps - step < STEPS_BETWEEN_POLLS ? steps : step + STEPS_BETWEEN_POLLS;
        if (step > 0 && !pz_spend(budget, STEPS_BETWEEN_POLLS)) {
            return (pz_replay){0};
        }
        if (t->grid.byte_costs && t->changes.count == 0) {
            replay_steps_on_bytes(t, path.items, &step, end, &replay.cost);
        }
        const char *fault = replay_steps(t, path.items, &step, end, &replay.cost);
        if (fault) {
            return pz_illegal(replay, step, fault);
        }
    }
    replay.solved = is_goal(query, path.items[path.count - 1]) && passes_in_order(path, via);
    return replay;
}

pz_replay pz_grid_replay_with(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query,
                              const pz_grid_options *options, pz_cells path) {
    pz_grid_options own;
    if (!pz_copy_options(&own, sizeof own, options)) {
        return pz_illegal((pz_replay){0}, 0, "invalid_options");
    }
    terrain t = own.map ? own.map->terrain : (terrain){.grid = *grid};
    t.diagonal = query->diagonal;
    pz_reason fault = pz_check_changes(&t.grid, own.changes, own.change_count);
    if (fault.code) {
        return pz_illegal((pz_replay){0}, 0, fault.code);
    }
    pz_arena scratch = pz_arena_open(budget);
    pz_replay replay = {0};
    if (pz_change_terrain(&t, &scratch, own.changes, own.change_count,
                          (pz_cells){query->blocked, query->blocked_count}) &&
        (query->agent_size <= 1 || pz_fit_terrain_to_agent(&t, &scratch, query->agent_size))) {
        replay = pz_replay_on(budget, &t, query, (pz_cells){own.via, own.via_count}, path);
    }
    pz_arena_close(&scratch);
    return replay;
}

pz_replay pz_grid_replay(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query,
                         const pz_pos *path, size_t path_length) {
    return pz_grid_replay_with(budget, grid, query, NULL, (pz_cells){path, path_length});
}
