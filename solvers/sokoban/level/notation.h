/* The three notations of a Sokoban level, xsb, pbf and hbdw: their characters, and how to tell
 * them apart. The level's reader, writer and drafts use it. */
#ifndef PZ_SOKOBAN_NOTATION_H
#define PZ_SOKOBAN_NOTATION_H

#include "puzzled/sokoban.h"
#include "text/boards/board_text.h"

enum { NOTATION_COUNT = 3 };

/* In the order of pz_notation, from PZ_NOTATION_XSB. */
extern const board_alphabet pz_sokoban_alphabets[NOTATION_COUNT];

extern const board_limit pz_sokoban_size_limit;

static inline const board_alphabet *alphabet_of(pz_notation notation) {
    return &pz_sokoban_alphabets[notation - PZ_NOTATION_XSB];
}

/* Returns `asked`, or for PZ_NOTATION_DETECT the notation that the board's characters show. If the
 * budget stops it, the answer may be wrong. */
pz_notation pz_choose_notation(pz_budget *budget, const pz_board_text *board, pz_notation asked);

/* Sets the PZ_SOKOBAN_* flags of each character. Those outside the notation are walls. */
void pz_notation_flags(pz_notation notation, uint8_t flags_of[256]);

#endif
