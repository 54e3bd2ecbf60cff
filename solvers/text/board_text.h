/* Boards that are drawn in characters, as Sokoban levels and Pac-Man maps are. Their readers call
 * these functions to find the boards among the titles and comments of a text, to pick one, and to
 * turn its rows into cells. */
#ifndef PZ_TEXT_BOARD_TEXT_H
#define PZ_TEXT_BOARD_TEXT_H

#include "core/arena.h"
#include "text/lines.h"
#include "text/reader.h"

enum { PIECE_KINDS = 3 };

/* The characters of one notation. Where a space is not among them, spaces may separate cells. */
typedef struct {
    const char *symbols;
    const char *help; /* a sentence that lists them */
    char wall;
    bool any_case;    /* a lower-case letter stands for its capital */
    bool run_lengths; /* "3#" is "###", "2(#-)" is "#-#-", and "|" ends a row */
    /* Optional: a whole board has a character from each of these, such as a player, a box and a
     * goal. That tells boards from words which happen to be spelt in the notation's letters. */
    const char *pieces[PIECE_KINDS];
} board_alphabet;

/* Finds the boards that are drawn in any of up to 8 alphabets. False if the budget stops it. */
bool pz_find_boards(pz_budget *budget, pz_text text, const board_alphabet *alphabets, size_t count,
                    pz_collection *collection);

/* Tidies `text`, and finds in it the board that the reader's options ask for. With `rows_only`
 * that is the whole text. Returns false on failure. */
bool pz_pick_board(pz_reader *reader, pz_text *text, const board_alphabet *alphabets, size_t count,
                   pz_board_text *board);

/* Warns if the line above or below the board was taken for a title but may be a mistyped row: it
 * is as wide as the row that it touches, or half of it is in the alphabet. Does nothing unless the
 * board points into `text`. */
void pz_check_touching_lines(pz_reader *reader, pz_text text, const pz_board_text *board,
                             const board_alphabet *alphabet);

/* Stands in `cells` for a character that is not in the alphabet. */
enum { UNKNOWN_SYMBOL = '?' };

typedef struct {
    int rows, cols;
    char *cells; /* symbols of the alphabet, row after row; NUL past the end of a short row */
    bool ragged; /* some row is shorter than another */
} board_cells;

typedef struct {
    size_t side, cells;
    const char *words; /* the limit, for a message */
} board_limit;

/* Reads the rows of a board into cells, which it takes from `arena`. It returns them even when it
 * has reported unknown characters, so that the caller can go on to check its rules. Returns false
 * if the board is empty or past the limit, or the budget stops it. */
bool pz_read_cells(pz_reader *reader, pz_arena *arena, const pz_board_text *board,
                   const board_alphabet *alphabet, const board_limit *limit, board_cells *cells);

/* Drops the '>' marks that e-mail puts before a quoted line. */
static inline pz_text unquote(pz_text line) {
    enum { DEEPEST_QUOTE = 64 };
    for (int depth = 0; depth < DEEPEST_QUOTE && line.size > 0 && line.bytes[0] == '>'; depth++) {
        bool nested = line.size > 2 && line.bytes[1] == ' ' && line.bytes[2] == '>';
        line = text_after(line, 1 + nested);
    }
    return line;
}

#endif
