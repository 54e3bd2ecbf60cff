/* Gets the text of a board from a request, however it was sent: as the body, as a string, as an
 * array of rows, or as rows of cells. Also finds the boards of a collection, and picks one by
 * `index`. */
#ifndef API_BOARD_INPUT_H
#define API_BOARD_INPUT_H

#include "api/call.h"

/* Whether the body is the board itself, and not JSON. */
static inline bool has_text_body(const call *c) {
    return !c->root && c->text.size > 0;
}

/* Gets the text of the body or of the puzzle's board field, as the puzzle's `prepare_text` hook
 * leaves it. Sets the call's `board_source` to it, and `reading.rows_only` if it was an array. */
bool get_board(call *c, pz_text *text);

/* Finds the boards of a text that may hold many. It finds none if the board was sent as an array,
 * and find_boards also none if the call picks one by `index`. Too many are refused. */
bool find_boards(call *c, pz_collection *boards);
bool find_all_boards(call *c, pz_collection *boards);

bool refuse_many_boards(call *c);

/* For a batch of items: finds the boards of the text that they share, once, for pick_board. An
 * error in the text is left for each item to report. Returns false if the budget stops it. */
bool share_boards(call *c);

/* Whether that text holds several boards, and the batch itself picks none. */
bool items_pick_boards(const call *c);

/* Sets the call's `reading.index` from the field. */
void get_index(call *c);

/* Sets the call's `board` to the one that it asks for, if that is not set yet. If the text has
 * nothing like a board, or is all rows, `board` stays NULL, and the caller reads `text`. */
bool pick_board(call *c, pz_text *text);

/* For a board that has been read with `cols` columns: refuses it if it was sent as rows of more
 * cells than that, since its reader has then taken some blank cells for mere spacing. */
bool check_cell_count(call *c, int cols);

/* Whether the body may have lost its line breaks to `curl -d @file`. */
bool may_be_flattened(const call *c);

/* After a board has been read with so many rows, or refused (0): refuses a single row that may have
 * been more, and adds that hint to a refusal. Returns false if there is no board. */
bool check_line_breaks(call *c, int rows);

#endif
