/* Reads a batch's items from a CSV table whose header names their fields. The table is rewritten as
 * a JSON array, and the columns that are no field become each item's `meta`. */
#ifndef API_ITEM_TABLE_H
#define API_ITEM_TABLE_H

#include "api/call.h"

typedef struct item_table {
    const char *const *other_columns; /* the keys of `meta`, in the table's order */
    size_t other_count;
} item_table;

/* If the call's text is such a table, makes its rows the field "items", and sets the call's
 * `table`. The call's operation must be that of the items. A text that could as well be a board is
 * refused. */
bool read_item_table(call *c);

#endif
