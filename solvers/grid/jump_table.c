#include "grid/jump_table.h"

enum { LONGEST_RUN = INT16_MAX };

static bool is_open(const bit_planes *planes, pz_pos cell) {
    return is_open_bit(planes, cell.row, cell.col);
}

static bool ends_a_wall(const bit_planes *planes, pz_pos from, pz_pos to, int side) {
    return is_open(planes, step_from(to, side)) && !is_open(planes, step_from(from, side));
}

/* A run is one step longer than the next cell's, unless it ends there. */
static uint16_t run_from(const jump_row *table, const pz_grid *grid, const bit_planes *planes,
                         pz_pos cell, int heading) {
    pz_pos next = step_from(cell, heading);
    int one = heading & 3;
    int other = (heading + 1) & 3;
    bool is_straight = heading < DIRECTIONS;
    if (!is_open(planes, next) || (!is_straight && !(is_open(planes, step_from(cell, one)) &&
                                                     is_open(planes, step_from(cell, other))))) {
        return 0;
    }
    const jump_row *ahead = &table[grid_index(grid, next)];
    bool jumps = is_straight ? ends_a_wall(planes, cell, next, other) ||
                                   ends_a_wall(planes, cell, next, opposite(other))
                             : stored_run(ahead, one).jumps || stored_run(ahead, other).jumps;
    return (uint16_t)(jumps ? 3 : ahead->by[heading] + 2);
}

const jump_row *pz_make_jump_table(pz_arena *arena, const pz_grid *grid, const bit_planes *planes) {
    jump_row *table = max_int(grid->rows, grid->cols) <= LONGEST_RUN
                          ? PZ_NEW(arena, jump_row, grid_cells(grid))
                          : NULL;
    for (int heading = 0; table && heading < HEADINGS; heading++) {
        pz_pos step = step_from((pz_pos){0, 0}, heading);
        for (int row = 0; row < grid->rows; row++) {
            for (int col = 0; col < grid->cols; col++) {
                pz_pos cell = {step.row > 0 ? grid->rows - 1 - row : row,
                               step.col > 0 ? grid->cols - 1 - col : col};
                table[grid_index(grid, cell)].by[heading] =
                    run_from(table, grid, planes, cell, heading);
            }
            if (!pz_spend(arena->budget, 2 * (size_t)grid->cols)) {
                return NULL;
            }
        }
    }
    return table;
}
