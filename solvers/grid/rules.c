/* The rules of the grid, as a plain replay. */
#include "grid/terrain.h"

static const char *fault_in_step(const terrain *t, pz_pos from, pz_pos to) {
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
    return lets_pass(t->diagonal, open_sides) ? NULL : "cuts_corner";
}

pz_replay pz_replay_on(pz_budget *budget, const terrain *t, const pz_grid_query *query,
                       const pz_pos *path, size_t path_length) {
    pz_replay replay = {.legal = true};
    if (path_length == 0 || !same_cell(path[0], query->start)) {
        return pz_illegal(replay, 0, "wrong_start");
    }
    if (!(cost_at(t, path[0]) > 0)) {
        return pz_illegal(replay, 0, "blocked");
    }
    for (size_t step = 0; step + 1 < path_length; step++) {
        if (!pz_spend_in_loop(budget, step)) {
            return (pz_replay){0};
        }
        pz_pos from = path[step];
        pz_pos to = path[step + 1];
        double cost = cost_at(t, to);
        const char *fault = cost > 0 ? fault_in_step(t, from, to) : "blocked";
        if (fault) {
            return pz_illegal(replay, step, fault);
        }
        replay.cost += from.row != to.row && from.col != to.col ? SQRT_2 * cost : cost;
    }
    pz_cells goals = pz_goals_of(query);
    for (size_t i = 0; i < goals.count; i++) {
        replay.solved = replay.solved || same_cell(path[path_length - 1], goals.items[i]);
    }
    return replay;
}

pz_replay pz_grid_replay(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query,
                         const pz_pos *path, size_t path_length) {
    pz_arena scratch = pz_arena_open(budget);
    terrain t;
    pz_replay replay = pz_terrain_open(&t, &scratch, grid, query, false)
                           ? pz_replay_on(budget, &t, query, path, path_length)
                           : (pz_replay){0};
    pz_arena_close(&scratch);
    return replay;
}
