/* Checks a pz_tiles, converts it for the searches, and decides by parity whether it is solvable. */
#include "tiles/tile_board.h"

#include "core/frame.h"

int pz_tiles_goal_at(const pz_tiles *tiles, int cell) {
    return tiles->goal ? tiles->goal[cell] : (cell + 1) % (tiles->rows * tiles->cols);
}

static bool has_each_number_once(const uint8_t *numbers, int count) {
    bool is_taken[MAX_TILE_CELLS] = {0};
    for (int cell = 0; cell < count; cell++) {
        if (numbers[cell] >= count || is_taken[numbers[cell]]) {
            return false;
        }
        is_taken[numbers[cell]] = true;
    }
    return true;
}

bool pz_tiles_are_valid(const pz_tiles *tiles) {
    if (!tiles->board || min_int(tiles->rows, tiles->cols) < PZ_TILES_MIN_SIDE ||
        max_int(tiles->rows, tiles->cols) > PZ_TILES_MAX_SIDE) {
        return false;
    }
    int cells = tiles->rows * tiles->cols;
    return has_each_number_once(tiles->board, cells) &&
           (!tiles->goal || has_each_number_once(tiles->goal, cells));
}

static void link_cells(tile_board *board) {
    pz_frame frame = frame_around(board->rows, board->cols);
    for (int cell = 0; cell < board->cells; cell++) {
        board->row_of[cell] = (uint8_t)(cell / board->cols);
        board->col_of[cell] = (uint8_t)(cell % board->cols);
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            pz_pos next = neighbour(position_of(board, cell), direction);
            if (frame_holds(&frame, next)) {
                board->neighbours[cell][board->neighbour_count[cell]++] =
                    (uint8_t)(next.row * board->cols + next.col);
            }
        }
    }
}

void pz_tile_board_init(tile_board *board, const pz_tiles *tiles) {
    *board =
        (tile_board){.rows = tiles->rows, .cols = tiles->cols, .cells = tiles->rows * tiles->cols};
    uint8_t home_of[MAX_TILE_CELLS] = {0};
    for (int cell = 0; cell < board->cells; cell++) {
        home_of[pz_tiles_goal_at(tiles, cell)] = (uint8_t)cell;
    }
    for (int cell = 0; cell < board->cells; cell++) {
        board->tiles[cell] = home_of[tiles->board[cell]];
        if (tiles->board[cell] == 0) {
            board->blank = cell;
        }
    }
    board->blank_home = home_of[0];
    link_cells(board);
}

/* A move swaps the blank with a tile, so it flips both the parity of the permutation and that of
 * the blank's distance from home. At the goal both are even, so they must be equal. Johnson and
 * Story (1879) showed that every such board can be solved. */
bool pz_tile_board_is_solvable(const tile_board *board) {
    int inversions = 0;
    for (int cell = 0; cell < board->cells; cell++) {
        for (int later = cell + 1; later < board->cells; later++) {
            inversions += board->tiles[later] < board->tiles[cell];
        }
    }
    return inversions % 2 == cell_distance(board, board->blank, board->blank_home) % 2;
}
