/* Finds the boards in a text, for every puzzle. A puzzle says what one of its rows looks like, in a
 * row_format. The finder does the rest: where each board starts and ends, its title and size line,
 * comments, a count of cases, `index`, and the limit on boards.
 *
 * A line that may be either a mistyped row or a title counts as a row. A title taken for a row
 * gives an error that the user sees, but a row taken for a title would change the puzzle. */
#ifndef PZ_TEXT_FINDER_H
#define PZ_TEXT_FINDER_H

#include "text/lines.h"
#include "text/reader.h"

/* Each function gets `context` first. Lines come as they are in the text, with their blanks. */
typedef struct {
    const void *context;

    /* Whether the line is a row, wherever it stands. */
    bool (*is_row)(const void *context, pz_text line);

    /* Whether another line, next to this row, may be a mistyped row or a header. */
    bool (*may_be_row)(const void *context, pz_text line, pz_text row);

    /* Optional: whether a line that touches this outer row, and has been left out, may be a row all
     * the same. The board keeps it as `doubtful_above` or `doubtful_below`. */
    bool (*is_doubtful)(const void *context, pz_text line, pz_text row);

    /* Optional: if the cells show how many rows a board has that starts `text`, that number; else
     * 0. Such a board needs no blank line after it, and may have any other lines between its rows.
     */
    size_t (*height_of)(const void *context, pz_text text);

    /* Only for tables of numbers, where a size line looks like a row: the cells in a row. Tables
     * may have comments between their rows, and drawn borders. */
    size_t (*width_of)(const void *context, pz_text row);

    size_t most_cells;         /* optional: the search ends in a board with far more */
    bool may_be_double_spaced; /* rows with a blank line after each are one board */
} row_format;

/* `text` has been tidied. Stops after PZ_MAX_BOARDS + 1 boards. False if the budget stops it. */
bool pz_find_boards(pz_budget *budget, pz_text text, const row_format *format,
                    pz_collection *collection);

/* Picks the board that the reader's `index` asks for, and releases those that were `found`. If none
 * was, all of the text is the board: reading that shows the user why. False on failure. */
bool pz_pick_board(pz_reader *reader, pz_text text, pz_collection found, pz_board_text *board);

/* The same among the boards that `find` gives. With `rows_only`, the whole text is the board. */
typedef bool board_finder(pz_budget *budget, pz_text text, pz_collection *found);
bool pz_find_and_pick(pz_reader *reader, pz_text text, board_finder *find, pz_board_text *board);

/* Refuses a board whose size line does not give its rows and columns. */
void pz_check_size_line(pz_reader *reader, const pz_board_text *board, pz_pos size,
                        bool in_any_order);

/* Refuses a table that has a doubtful line, as a row with a note. */
void pz_check_doubtful_lines(pz_reader *reader, const pz_board_text *board);

/* For a strict reader, refuses the text near a board that is neither a row nor a comment. */
void pz_check_stray_text(pz_reader *reader, const pz_board_text *board);

#endif
