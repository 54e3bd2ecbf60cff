/* Lays the planes out one after another, and fills them in. */
#include "grid/terrain/step_planes.h"

/* A straight plane has the rows or the columns end to end. In a diagonal one, the diagonals start
 * `gap` bits apart, which is more than any has cells. The last cell of a line has no legal step, so
 * lines need nothing between them. */
static plane_layout layout_from_zero(const pz_grid *grid, pz_pos step) {
    int gap = min_int(grid->rows, grid->cols) + 1;
    if (step.row == 0) {
        return (plane_layout){0, grid->cols, step.col};
    }
    if (step.col == 0) {
        return (plane_layout){0, step.row, grid->rows};
    }
    return (plane_layout){0, step.row * (1 - gap), step.col * gap};
}

static void lay_out(step_planes *planes, const pz_grid *grid) {
    int bits = 0;
    for (int heading = 0; heading < HEADINGS; heading++) {
        plane_layout layout = layout_from_zero(grid, step_of(heading));
        int down = layout.per_row * (grid->rows - 1);
        int across = layout.per_col * (grid->cols - 1);
        layout.origin = bits - min_int(down, 0) - min_int(across, 0);
        planes->layouts[heading] = layout;
        bits += abs(down) + abs(across) + 1;
    }
    planes->size = (size_t)bits / 8 + 2 * sizeof(uint64_t);
}

/* Which of the SCAN_CELLS cells of a row from `first` on have a legal step of this kind. */
static uint64_t legal_among(const bit_planes *open, pz_diagonal rule, pz_pos first, pz_pos step) {
    uint64_t ends = open_bits_from(open, first.row, first.col) &
                    open_bits_from(open, first.row + step.row, first.col + step.col);
    return ends & passable_sides(rule, open_bits_from(open, first.row + step.row, first.col),
                                 open_bits_from(open, first.row, first.col + step.col));
}

/* Row by row for one heading, so that the words being written stay in the cache. */
static bool fill_plane(const step_planes *planes, pz_budget *budget, const pz_grid *grid,
                       const bit_planes *open, pz_diagonal rule, int heading) {
    uint8_t *legal = planes->legal;
    int per_col = planes->layouts[heading].per_col;
    for (pz_pos at = {0, 0}; at.row < grid->rows; at.row++) {
        for (at.col = 0; at.col < grid->cols; at.col += SCAN_CELLS) {
            int first = bit_of_cell(planes, heading, at);
            uint64_t cells = legal_among(open, rule, at, step_of(heading)) &
                             lowest_bits(min_int(grid->cols - at.col, SCAN_CELLS));
            for (; cells; cells &= cells - 1) {
                set_bit(legal, first + per_col * __builtin_ctzll(cells));
            }
            if (!pz_spend(budget, SCAN_CELLS / 2)) {
                return false;
            }
        }
    }
    return true;
}

bool pz_step_planes_open(step_planes *planes, pz_arena *arena, const pz_grid *grid,
                         const bit_planes *open, pz_diagonal rule) {
    lay_out(planes, grid);
    planes->legal = PZ_NEW_ZEROED(arena, uint8_t, planes->size);
    bool going = planes->legal != NULL;
    for (int heading = 0; going && heading < HEADINGS; heading++) {
        going = fill_plane(planes, arena->budget, grid, open, rule, heading);
    }
    return going;
}
