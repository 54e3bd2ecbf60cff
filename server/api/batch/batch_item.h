/* Makes the call for one item of a batch, from the call of the whole batch. */
#ifndef API_BATCH_ITEM_H
#define API_BATCH_ITEM_H

#include "api/operation.h"

/* The call shares the batch's parsed body, and has its own budget and problem. */
call item_call(const call *batch, const item_list *items, size_t position, pz_budget *budget);

/* Checks the form and the field names of the call's item, and applies its options. Its time limit
 * counts from now, but ends no later than `latest_ns`. */
bool item_call_open(call *c, int64_t latest_ns);

#endif
