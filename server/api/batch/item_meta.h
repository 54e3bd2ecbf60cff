/* Sends back what a batch's item carried for the user: its `meta`, or its row's other columns. */
#ifndef API_ITEM_META_H
#define API_ITEM_META_H

#include "api/call.h"

/* Writes the member "meta" as it was sent, but on one line; or nothing if the item has none. */
void add_meta_member(buffer *out, const call *c);

/* Ends a CSV header, which begins at `start` in `out`, with those columns. One whose name is taken
 * gets "meta." before it. */
void add_meta_columns(buffer *out, size_t start, const call *batch);

void add_meta_cells(buffer *out, const call *c);

#endif
