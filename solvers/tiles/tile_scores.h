/* What the two beam searches for tiles share: the score and the hash of one tile on one cell. A
 * position's score is the sum of its tiles', and its hash their exclusive or. */
#ifndef PZ_TILES_TILE_SCORES_H
#define PZ_TILES_TILE_SCORES_H

#include "tiles/tile_board.h"

enum { SCORE_PER_STEP = 4 };

/* The steps from home, plus the square of the straight distance so that no tile is left far behind.
 */
static inline int score_of_tile(const tile_board *board, int tile, int cell) {
    int rows = abs(board->row_of[tile] - board->row_of[cell]);
    int cols = abs(board->col_of[tile] - board->col_of[cell]);
    return SCORE_PER_STEP * (rows + cols) + rows * rows + cols * cols;
}

static inline uint64_t hash_of_tile(int tile, int cell) {
    uint64_t hash = (uint64_t)(tile * MAX_TILE_CELLS + cell + 1) * UINT64_C(0x9E3779B97F4A7C15);
    hash = (hash ^ hash >> 32) * UINT64_C(0xD6E8FEB86659FD93);
    return hash ^ hash >> 32;
}

#endif
