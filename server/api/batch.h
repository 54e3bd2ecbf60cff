/* A batch, as items that can be answered apart: in any order, and on any threads. */
#ifndef API_BATCH_H
#define API_BATCH_H

#include "api/puzzle.h"

typedef struct {
    call call;
    const json_t *items;
    pz_collection boards; /* in place of `items`. With neither, the body is the one item */
    size_t count;
    int64_t deadline_ns;
} batch;

/* Checks all that is not in the items. On failure `reply` holds the problem; else close its call
 * at the end. */
bool batch_open(batch *b, const api_request *request, pz_budget *budget, api_reply *reply);

/* Writes an item's result in the request's format: a line, or for JSON a bare object. `budget` is
 * the item's own; with NULL the result is that there was no memory for it. Returns the
 * positions that it searched. */
uint64_t batch_answer_item(const batch *b, size_t index, pz_budget *budget, buffer *out);

#endif
