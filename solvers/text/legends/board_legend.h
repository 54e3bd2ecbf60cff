/* Rewrites the rows of boards from a user's alphabet into the puzzle's own, so that the usual
 * reader can take them. The Sokoban and Pac-Man readers call it to apply a legend. The meanings in
 * the legend's table are numbered from 0, and 0 is the wall. */
#ifndef PZ_TEXT_BOARD_LEGEND_H
#define PZ_TEXT_BOARD_LEGEND_H

#include "text/boards/board_text.h"
#include "text/legends/legend_table.h"

typedef struct {
    pz_reader *reader;
    legend_table table;
    const char *symbols;     /* for each meaning, while rows are translated */
    bool is_own_symbol[256]; /* in one of the puzzle's alphabets */

    /* What pz_survey_rows learns of the text. */
    bool rows_are_numbers; /* between commas or blanks, and not a character for each cell */
    size_t most_numbers;   /* on one line */
    size_t row_width;      /* in characters, of the last row */
    bool unnamed[256];     /* the bytes that rows hold and the legend does not name */

    /* Of the line before, while the lines are gone through. */
    size_t width_above;
    bool is_in_solution;
} board_legend;

/* Checks the legend, tidies `text`, and looks over its rows. Returns false on failure. */
bool pz_survey_rows(board_legend *translator, pz_reader *reader, pz_text *text, pz_legend legend,
                    const legend_vocabulary *vocabulary, const board_alphabet *alphabets,
                    size_t alphabet_count);

/* Replaces `text` by a copy in which each symbol with the meaning n has become `symbols[n]`.
 * Returns false on failure. */
bool pz_translate_rows(board_legend *translator, pz_text *text, const char *symbols);

/* For a legend_vocabulary: finds the place of `meaning` among `names`, which end in NULL. */
bool pz_find_meaning(const char *const *names, const char *meaning, double *place);

#endif
