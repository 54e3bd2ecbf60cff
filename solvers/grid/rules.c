/* The rules of the grid, as a plain replay. */
#include "grid/grid.h"

static bool is_open(const pz_grid *grid, pz_pos cell) {
    return grid_holds(grid, cell) && grid_cost(grid, cell) > 0;
}

pz_replay pz_grid_replay(const pz_grid *grid, const pz_grid_query *query, const pz_pos *path,
                         size_t path_length) {
    pz_replay replay = {.legal = true};
    if (path_length == 0 || !same_cell(path[0], query->start)) {
        return pz_illegal(replay, 0, "wrong_start");
    }
    if (!is_open(grid, path[0])) {
        return pz_illegal(replay, 0, "blocked");
    }
    for (size_t step = 0; step + 1 < path_length; step++) {
        pz_pos from = path[step];
        pz_pos to = path[step + 1];
        if (!is_open(grid, to)) {
            return pz_illegal(replay, step, "blocked");
        }
        if (manhattan(from, to) != 1) {
            return pz_illegal(replay, step, "not_adjacent");
        }
        replay.cost += grid_cost(grid, to);
    }
    replay.solved = same_cell(path[path_length - 1], query->goal);
    return replay;
}
