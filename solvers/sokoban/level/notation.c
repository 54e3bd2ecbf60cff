/* The characters of the three notations, how to tell them apart, and how a legend maps onto them.
 */
#include "sokoban/level/notation.h"

#include "core/budget_internal.h"
#include "text/legends/board_legend.h"

enum {
    WALL = PZ_SOKOBAN_WALL,
    BOX = PZ_SOKOBAN_BOX,
    GOAL = PZ_SOKOBAN_GOAL,
    PLAYER = PZ_SOKOBAN_PLAYER
};

#define OTHER_ALPHABETS " For another alphabet, give a legend."

enum { MAX_CELLS = PZ_SOKOBAN_MAX_SIDE * PZ_SOKOBAN_MAX_SIDE };

const board_limit pz_sokoban_size_limit = {PZ_SOKOBAN_MAX_SIDE, MAX_CELLS,
                                           "256 rows by 256 columns"};

const board_alphabet pz_sokoban_alphabets[NOTATION_COUNT] = {
    {.symbols = "# $.*@+-_bBpP",
     .help =
         "In xsb notation '#' is a wall, a space or '-' floor, '$' a box, '.' a goal, '*' a box "
         "on a goal, '@' the player and '+' the player on a goal." OTHER_ALPHABETS,
     .wall = '#',
     .run_lengths = true,
     .pieces = {"@+pP", "$*bB", ".*+BP"}},
    {.symbols = "#.BFPTS",
     .help = "In pbf notation '#' is a wall, '.' floor, 'B' the box, 'F' the goal and 'P' the "
             "player." OTHER_ALPHABETS,
     .wall = '#',
     .any_case = true,
     .run_lengths = true,
     .pieces = {"PS", "B", "FT"}},
    {.symbols = "H BDCW",
     .help = "In hbdw notation 'H' is a wall, a space floor, 'B' a box, 'D' a goal, 'C' a box on a "
             "goal and 'W' the worker." OTHER_ALPHABETS,
     .wall = 'H',
     .any_case = true,
     .run_lengths = true,
     .pieces = {"W", "BC", "DC"}},
};

/* The flags of each symbol of each alphabet, in the same order. */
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

/* The notation of rows that hold the characters in `seen`. */
static pz_notation notation_of(const bool seen[256], bool has_size_line) {
    if (any_seen(seen, "$@*+")) {
        return PZ_NOTATION_XSB;
    }
    if (any_seen(seen, "HWDChwdc") && !seen['#']) {
        return PZ_NOTATION_HBDW;
    }
    return any_seen(seen, "FTSfts") || has_size_line ? PZ_NOTATION_PBF : PZ_NOTATION_XSB;
}

pz_notation pz_choose_notation(pz_budget *budget, const pz_board_text *board, pz_notation asked) {
    if (asked != PZ_NOTATION_DETECT) {
        return asked;
    }
    bool seen[256] = {false};
    for (size_t i = 0; i < board->rows.size && pz_spend_in_loop(budget, i); i++) {
        seen[(unsigned char)board->rows.bytes[i]] = true;
    }
    return notation_of(seen, board->has_size);
}

static const char *const LEGEND_MEANINGS[] = {
    "wall", "floor", "box", "goal", "box_on_goal", "player", "player_on_goal", NULL};

/* Each notation's character for each of those meanings; '?' where it has none. */
static const char *const LEGEND_SYMBOLS[NOTATION_COUNT] = {"#-$.*@+", "#.BF?P?", "H BDCW?"};

static bool read_meaning(const char *meaning, double *value) {
    return pz_find_meaning(LEGEND_MEANINGS, meaning, value);
}

/* The characters that the legend leaves alone decide the notation. */
bool pz_sokoban_apply_legend(pz_budget *budget, pz_text *text, pz_legend legend,
                             pz_notation notation, const pz_read_options *options,
                             pz_report *report) {
    static const legend_vocabulary vocabulary = {
        .read_meaning = read_meaning,
        .meanings = "wall, floor, box, goal, box_on_goal, player or player_on_goal"};
    pz_reader reader = pz_reader_open(budget, options, report);
    board_legend translator;
    if (!pz_survey_rows(&translator, &reader, text, legend, &vocabulary, pz_sokoban_alphabets,
                        NOTATION_COUNT)) {
        return false;
    }
    notation = notation == PZ_NOTATION_DETECT ? notation_of(translator.unnamed, false) : notation;
    const char *symbols = LEGEND_SYMBOLS[notation - PZ_NOTATION_XSB];
    const legend_table *table = &translator.table;
    for (size_t i = 0; i < table->count + (table->fallback != NULL); i++) {
        size_t meaning = (size_t)(i < table->count ? &table->rows[i] : table->fallback)->meaning;
        if (symbols[meaning] == UNKNOWN_SYMBOL) {
            pz_error(&reader, "bad_legend", PZ_NO_CELL,
                     "The level is in %s notation, which has no %s. Name all of its characters in "
                     "the legend, or set notation to xsb.",
                     notation == PZ_NOTATION_PBF ? "pbf" : "hbdw", LEGEND_MEANINGS[meaning]);
            return false;
        }
    }
    return pz_translate_rows(&translator, text, symbols);
}
