/* Turns a board that was sent as a JSON array, of rows or of rows of cells, into the text that the
 * library's readers take. */
#ifndef API_JSON_ROWS_H
#define API_JSON_ROWS_H

#include "api/call.h"

/* Joins the rows, a line each, and sets the call's `reading.rows_only`, so that positions count
 * the rows and columns as they were sent. If some row is a ';' comment, the rows are the lines of a
 * file instead, and `rows_only` is cleared. Returns false on failure. */
bool join_rows(call *c, const json_t *rows, pz_text *joined);

#endif
