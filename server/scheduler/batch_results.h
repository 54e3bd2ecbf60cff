/* Writes the results of a batch's items, and joins them in the items' order however they
 * finished. */
#ifndef SCHEDULER_BATCH_RESULTS_H
#define SCHEDULER_BATCH_RESULTS_H

#include "api/execution.h"

/* Writes an item's result, and passes it to `keep`, which returns false if it has no memory for it.
 * A result that does not fit is replaced by a short error, so that it spoils no other. False if
 * even that could not be kept. */
typedef bool keep_result_fn(void *context, size_t position, pz_text result);
bool write_item_result(const batch_format *format, item_run *item, keep_result_fn *keep,
                       void *context);

/* The results of the items from `first` up to `end`. One thread may use it at a time. */
typedef struct {
    size_t first, end;
    buffer texts; /* in the order in which they were added */
    struct result_span {
        size_t start, size;
    } * spans; /* where each item's is */
} ordered_results;

/* False if `budget` has no memory for it. */
bool ordered_results_init(ordered_results *results, pz_budget *budget, size_t first, size_t end);

/* A keep_result_fn, whose context is the ordered_results. */
bool ordered_results_add(void *results, size_t position, pz_text result);

/* Appends the results to `out`, with the start of the document if they begin with the batch's first
 * item and with its end if they close with the last, and frees them. */
void ordered_results_join(ordered_results *results, const execution *batch, buffer *out);

#endif
