/* Lists a level's dead squares. The solver works them out before every search, by pulling a lone
 * box from each goal; this only turns its set of cells into rows and columns. */
#include "puzzled/sokoban_analysis.h"
#include "sokoban/board/search_direction.h"

static bool list_dead_squares(pz_budget *budget, const prepared_level *prepared, pz_cells *dead) {
    const board *b = &prepared->board;
    pz_pos *cells = PZ_NEW(&budget->kept, pz_pos, (size_t)b->floor_count);
    if (!cells) {
        return false;
    }
    size_t count = 0;
    for (pz_pos at = {0, 0}; at.row < b->level->frame.rows; at.row++) {
        for (at.col = 0; at.col < b->level->frame.cols; at.col++) {
            int cell = pz_board_cell(b, at);
            if (cell != NO_CELL && !has(prepared->reaches_goal, cell)) {
                cells[count++] = at;
            }
        }
    }
    *dead = (pz_cells){cells, count};
    return true;
}

bool pz_sokoban_dead_squares(pz_budget *budget, const pz_sokoban_level *level, pz_cells *dead) {
    pz_arena scratch = pz_arena_open(budget);
    prepared_level prepared;
    bool listed =
        pz_prepare_level(&prepared, &scratch, level) && list_dead_squares(budget, &prepared, dead);
    pz_arena_close(&scratch);
    return listed;
}
