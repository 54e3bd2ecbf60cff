/* A Sokoban level or a Pac-Man map as it was written, whether or not it keeps the rules. Viewers
 * and editors use it to show a faulty level with its faults marked. A draft can't be solved or
 * played. */
#ifndef PUZZLED_DRAFT_H
#define PUZZLED_DRAFT_H

#include "puzzled/sokoban.h"

PZ_BEGIN_DECLS

/* Each array has an entry for every cell, row after row. Only the library makes drafts. */
typedef struct {
    int rows, cols;
    const char *symbols;     /* NUL past the end of a short row; '?' for an unknown character */
    const uint8_t *contents; /* PZ_SOKOBAN_* flags; both of those cases are PZ_SOKOBAN_WALL */
    /* Set for unknown characters, for each player if there are several, and for the boxes or the
     * goals that are left over if their counts differ. */
    const bool *faulty;
    pz_notation notation;
} pz_draft;

/* Reads a board, and adds its faults to the report as pz_sokoban_read_board does. Returns NULL only
 * if the board is empty or past the limits, or the budget stops it. */
const pz_draft *pz_sokoban_draft(pz_budget *budget, const pz_board_text *board,
                                 pz_notation notation, const pz_read_options *options,
                                 pz_report *report);

/* The same for a numbered map, which it looks up as pz_sokoban_read_map does. */
const pz_draft *pz_sokoban_draft_map(pz_budget *budget, const char *folder, int number,
                                     pz_report *report);

/* The same for a Pac-Man map, which has only its size and `symbols`. */
const pz_draft *pz_pacman_draft(pz_budget *budget, const pz_board_text *board,
                                const pz_read_options *options, pz_report *report);

PZ_END_DECLS

#endif
