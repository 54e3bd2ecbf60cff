/* Boards that are drawn in characters, as Sokoban levels and Pac-Man maps are: what their rows look
 * like to the finder, and how those rows become cells. */
#ifndef PZ_TEXT_BOARD_TEXT_H
#define PZ_TEXT_BOARD_TEXT_H

#include "core/arena.h"
#include "text/boards/finder.h"
#include "text/boards/titles.h"

enum { PIECE_KINDS = 3 };

/* The characters of one notation. */
typedef struct {
    const char *symbols; /* the first is the wall, and the second the floor */
    const char *help;    /* a sentence that lists them */
    char wall;
    bool any_case;    /* a lower-case letter stands for its capital */
    bool run_lengths; /* "3#" is "###", "2(#-)" is "#-#-", and "|" ends a row */
    /* Optional: a whole board has a character from each of these, such as a player, a box and a
     * goal. That tells boards from words which happen to be spelt in the notation's letters. */
    const char *pieces[PIECE_KINDS];
} board_alphabet;

/* Finds the boards that are drawn in any of up to 3 alphabets. False if the budget stops it. */
bool pz_find_drawn_boards(pz_budget *budget, pz_text text, const board_alphabet *alphabets,
                          size_t count, pz_collection *collection);

void pz_mark_symbols(const board_alphabet *alphabet, bool is_symbol[256]);

/* Whether a line next to a row may be a mistyped row: it is mostly symbols, has a row at one end,
 * or is as wide as the row and not words. A line of blanks may be one where a space is a symbol. */
bool pz_resembles_row(pz_budget *budget, const bool is_symbol[256], pz_text line, pz_text row);

/* Refuses a first or last row that has no symbol at all, since it may be a title. */
void pz_check_outer_rows(pz_reader *reader, const bool is_symbol[256], const pz_board_text *board);

/* Whether no two characters of a row touch. */
bool pz_has_gaps_throughout(pz_budget *budget, pz_text rows);

/* For a board where a space may be floor: the columns from one cell to the next. That is over 1 if
 * the characters keep to evenly spaced columns, and either the top wall would otherwise be full of
 * holes, or the floor has a character of its own and no cell is a space. One sign alone is refused.
 */
size_t pz_cell_pitch(pz_reader *reader, pz_text rows, bool has_drawn_floor);

/* Stands in `cells` for a character that is not in the alphabet. */
enum { UNKNOWN_SYMBOL = '?' };

typedef struct {
    int rows, cols;
    int first_row; /* empty rows above it only keep the places of the others */
    char *cells;   /* symbols of the alphabet, row after row; NUL for an unknown missing cell */
    bool ragged;   /* there are such cells: some row is shorter than another */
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

void pz_refuse_short_row(pz_reader *reader, const board_cells *board, int row);

/* Refuses a digit, a bracket or a bar in a level that is otherwise written out in full. It may be a
 * typing error, and would shift the rest of its row. */
void pz_check_run_lengths(pz_reader *reader, pz_text rows);

#endif
