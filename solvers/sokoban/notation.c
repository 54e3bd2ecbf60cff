/* The three ways of writing a level. */
#include <string.h>

#include "core/budget_internal.h"
#include "sokoban/level.h"

enum {
    WALL = PZ_SOKOBAN_WALL,
    BOX = PZ_SOKOBAN_BOX,
    GOAL = PZ_SOKOBAN_GOAL,
    PLAYER = PZ_SOKOBAN_PLAYER
};

const board_alphabet pz_sokoban_alphabets[NOTATION_COUNT] = {
    {.symbols = "# $.*@+-_bBpP",
     .help =
         "In xsb notation '#' is a wall, a space or '-' floor, '$' a box, '.' a goal, '*' a box "
         "on a goal, '@' the player and '+' the player on a goal.",
     .wall = '#',
     .run_lengths = true},
    {.symbols = "#.BFPTS",
     .help =
         "In pbf notation '#' is a wall, '.' floor, 'B' the box, 'F' the goal and 'P' the player.",
     .wall = '#',
     .any_case = true,
     .run_lengths = true},
    {.symbols = "H BDCW",
     .help = "In hbdw notation 'H' is a wall, a space floor, 'B' a box, 'D' a goal, 'C' a box on a "
             "goal and 'W' the worker.",
     .wall = 'H',
     .any_case = true,
     .run_lengths = true},
};

/* What each of those symbols stands for. */
static const uint8_t MEANINGS[NOTATION_COUNT][16] = {
    {WALL, 0, BOX, GOAL, BOX | GOAL, PLAYER, PLAYER | GOAL, 0, 0, BOX, BOX | GOAL, PLAYER,
     PLAYER | GOAL},
    {WALL, 0, BOX, GOAL, PLAYER, GOAL, PLAYER},
    {WALL, 0, BOX, GOAL, BOX | GOAL, PLAYER},
};

void pz_notation_flags(pz_notation notation, uint8_t flags_of[256]) {
    memset(flags_of, WALL, 256);
    const char *symbols = alphabet_of(notation)->symbols;
    for (size_t i = 0; symbols[i]; i++) {
        flags_of[(unsigned char)symbols[i]] = MEANINGS[notation - PZ_NOTATION_XSB][i];
    }
}

static bool any_seen(const bool *seen, const char *characters) {
    while (*characters && !seen[(unsigned char)*characters]) {
        characters++;
    }
    return *characters != '\0';
}

pz_notation pz_detect_notation(pz_budget *budget, const pz_board_text *board) {
    bool seen[256] = {false};
    for (size_t i = 0; i < board->rows.size && pz_spend_in_loop(budget, i); i++) {
        seen[(unsigned char)board->rows.bytes[i]] = true;
    }
    if (any_seen(seen, "$@*+")) {
        return PZ_NOTATION_XSB;
    }
    if (any_seen(seen, "HWDChwdc") && !seen['#']) {
        return PZ_NOTATION_HBDW;
    }
    return any_seen(seen, "FTSfts") || board->has_size ? PZ_NOTATION_PBF : PZ_NOTATION_XSB;
}
