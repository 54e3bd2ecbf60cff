/* Boards that are drawn in characters: finding them in a text, and reading one into cells. */
#ifndef PZ_TEXT_BOARD_TEXT_H
#define PZ_TEXT_BOARD_TEXT_H

#include "core/arena.h"
#include "text/lines.h"
#include "text/reader.h"

/* The characters of one notation. Where a space is not among them, spaces may separate cells. */
typedef struct {
    const char *symbols;
    const char *help; /* a sentence that lists them */
    char wall;
    bool any_case;
    bool run_lengths; /* "3#" is "###", "2(#-)" is "#-#-", and "|" ends a row */
} board_alphabet;

/* Finds the boards drawn in any of up to 8 alphabets. False when the budget stops it. */
bool pz_find_boards(pz_budget *budget, pz_text text, const board_alphabet *alphabets, size_t count,
                    pz_collection *collection);

/* The board that the reader's options ask for; with `rows_only`, the whole text. */
bool pz_pick_board(pz_reader *reader, pz_text text, const board_alphabet *alphabets, size_t count,
                   pz_board_text *board);

typedef struct {
    int rows, cols;
    char *cells; /* row after row; NUL past the end of a short row and for a bad character */
    bool ragged;
} board_cells;

typedef struct {
    size_t side, cells;
    const char *words; /* the limit, for a message */
} board_limit;

/* Returns the cells even when it has reported bad characters, so that the caller can go on to
 * check its rules. False when there are none to check. */
bool pz_read_cells(pz_reader *reader, pz_arena *arena, const pz_board_text *board,
                   const board_alphabet *alphabet, const board_limit *limit, board_cells *cells);

/* Drops the marks that e-mail puts before a quoted line. */
static inline pz_text unquote(pz_text line) {
    enum { DEEPEST_QUOTE = 64 };
    for (int depth = 0; depth < DEEPEST_QUOTE && line.size > 0 && line.bytes[0] == '>'; depth++) {
        bool nested = line.size > 2 && line.bytes[1] == ' ' && line.bytes[2] == '>';
        line = text_after(line, 1 + nested);
    }
    return line;
}

#endif
