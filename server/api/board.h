/* The text of a board, however it was sent: as the body, a string, rows, or a matrix of characters.
 */
#ifndef API_BOARD_H
#define API_BOARD_H

#include "api/call.h"

static inline bool has_text_body(const call *c) {
    return !c->root && c->text.size > 0;
}

/* From the puzzle's board field. Sets the call's `reading.rows_only` to suit. */
bool get_board(call *c, pz_text *text);

/* The letters of a solution, from a field that is given. */
bool get_moves(call *c, const char *name, const char **moves);

/* A sentence for the code of a replay's illegal step. */
const char *explain_illegal_step(const char *code);

/* Reads the `index` of a board in a collection into the call's `reading`. */
void get_index(call *c);

/* `curl -d @file` drops the line breaks. Whether this body may have come that way. */
bool may_be_flattened(const call *c);
void warn_if_flattened(call *c);

#endif
