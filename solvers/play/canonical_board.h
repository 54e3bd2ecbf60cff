/* The eight rotations and mirror images of a board, and the canonical form that they give it. */
#ifndef PZ_PLAY_CANONICAL_BOARD_H
#define PZ_PLAY_CANONICAL_BOARD_H

#include "puzzled/game.h"

/* A symmetry is any combination of these. The flips come before the transposition. */
enum { FLIPS_ROWS = 1, FLIPS_COLS = 2, TRANSPOSES = 4, SYMMETRIES = 8 };

static inline pz_pos transposed_if(unsigned symmetry, pz_pos at) {
    return symmetry & TRANSPOSES ? (pz_pos){at.col, at.row} : at;
}

static inline pz_pos flipped(unsigned symmetry, pz_pos size, pz_pos at) {
    return (pz_pos){symmetry & FLIPS_ROWS ? size.row - 1 - at.row : at.row,
                    symmetry & FLIPS_COLS ? size.col - 1 - at.col : at.col};
}

/* Where a symmetry shows a cell of a board of this size, counted row after row. */
static inline int place_under(unsigned symmetry, pz_pos size, pz_pos cell) {
    pz_pos at = transposed_if(symmetry, flipped(symmetry, size, cell));
    return at.row * transposed_if(symmetry, size).col + at.col;
}

/* A board whose rules are the same under every symmetry. */
typedef struct {
    pz_pos size;
    int variant; /* whatever else decides the rules */

    /* The cells that have a role, such as the start: some in order, and some as a set. */
    pz_cells ordered[2], unordered;

    double (*value_at)(const void *context, pz_pos cell, unsigned symmetry);
    const void *context;
} pz_symmetric_board;

/* The board as bytes, under the symmetry that sorts first. They are NULL if the budget stops it. */
pz_text pz_canonical_board(pz_budget *budget, const pz_symmetric_board *board);

#endif
