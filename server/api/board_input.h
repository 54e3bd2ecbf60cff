/* The text of a board, however it was sent: as the body, a string, rows, or rows of cells. */
#ifndef API_BOARD_INPUT_H
#define API_BOARD_INPUT_H

#include "api/call.h"

static inline bool has_text_body(const call *c) {
    return !c->root && c->text.size > 0;
}

/* From the puzzle's board field. Sets the call's `reading.rows_only` to suit. */
bool get_board(call *c, pz_text *text);

/* The letters of a solution, from a field that is given. */
bool get_moves(call *c, const char *name, const char **moves);

/* The boards of a text that may hold many. None are found where the call is for just one. */
bool find_boards(call *c, pz_collection *boards);

/* Sets the call's `board` to the one that it asks for, if it is not set yet. Where the text has
 * nothing like a board, or is all rows, `board` stays NULL: read `text` then. */
bool pick_board(call *c, pz_text *text);

/* `curl -d @file` drops the line breaks. Whether this body may have come that way. */
bool may_be_flattened(const call *c);
void warn_if_flattened(call *c);

#endif
