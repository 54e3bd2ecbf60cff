/* The inside of a pz_sokoban_level: the level as it was written, and its notations. The readers
 * build it, and the rules, the writer and the solver read it. */
#ifndef PZ_SOKOBAN_LEVEL_H
#define PZ_SOKOBAN_LEVEL_H

#include "core/frame.h"
#include "puzzled/sokoban.h"
#include "text/board_text.h"

struct pz_sokoban_level {
    pz_frame frame;
    uint8_t *cells; /* PZ_SOKOBAN_* flags. The frame, and what short rows leave out, is wall */
    int player, box_count;
    pz_notation notation;
    const uint16_t *row_lengths; /* as written */
    bool is_enclosed;            /* false for pbf, where it is not checked */
};

bool pz_all_boxes_on_goals(const pz_sokoban_level *level);

enum { NOTATION_COUNT = 3 };

/* In the order of pz_notation, from PZ_NOTATION_XSB. */
extern const board_alphabet pz_sokoban_alphabets[NOTATION_COUNT];

static inline const board_alphabet *alphabet_of(pz_notation notation) {
    return &pz_sokoban_alphabets[notation - PZ_NOTATION_XSB];
}

/* A guess, if the budget stops it. */
pz_notation pz_detect_notation(pz_budget *budget, const pz_board_text *board);

/* The flags of each character of a notation. NUL is wall, and a bad character too. */
void pz_notation_flags(pz_notation notation, uint8_t flags_of[256]);

#endif
