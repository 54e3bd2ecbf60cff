/* Writes the cells of a CSV table (RFC 4180) that a spreadsheet can open safely. Each function
 * writes a comma and then one cell. */
#ifndef API_CSV_H
#define API_CSV_H

#include "base/buffer.h"

/* A text that a spreadsheet would run as a formula, such as "=1+1", gets an apostrophe first. */
void csv_add_text(buffer *out, pz_text text);

/* NULL gives an empty cell. */
void csv_add_string(buffer *out, const char *string);

void csv_add_int(buffer *out, int64_t value);
void csv_add_bool(buffer *out, bool value);

/* An empty cell for each column of `columns`, a list of names with a comma before each; or NULL. */
void csv_skip_columns(buffer *out, const char *columns);

#endif
