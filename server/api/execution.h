/* The API's entry point: parses and checks a request, and then runs its items, in any order and on
 * any threads. A batch has many items, and any other request has one. The scheduler and the job
 * service run every request through it, whether it comes from HTTP, a job or the command line. */
#ifndef API_EXECUTION_H
#define API_EXECUTION_H

#include "api/operation.h"

typedef struct {
    call call; /* of the request as a whole */
    item_list items;
    const batch_format *format; /* of a batch's reply; NULL if the request is no batch */
    bool is_readable;           /* false if a limit stopped the reading of a search's body */
} execution;

/* One item while it is answered. Start from {.position, .budget}. */
typedef struct {
    size_t position;

    /* In a batch: a new budget for this item alone, or NULL if there was no memory for one. The one
     * item of any other request runs under the budget that the execution was opened with. */
    pz_budget *budget;

    /* Optional, for a search in a batch. */
    int64_t slice_ns;          /* stop after this long, if that is well short of its time limit */
    const char *best_solution; /* what an earlier slice has found */

    /* execution_run_item sets these. */
    call call;
    answer answer;
    bool was_sliced; /* it was given less than its time limit because of `slice_ns` */
} item_run;

/* Reads the body, and checks all that the items have in common. On failure `reply` holds the
 * problem; on success call execution_close at the end. The execution must not be moved. */
bool execution_open(execution *e, const api_request *request, pz_budget *budget, api_reply *reply);
void execution_close(execution *e);

/* Reads the item's input, and does the operation's work. When its answer has been written, close
 * the item's call. */
void execution_run_item(const execution *e, item_run *item);

/* Checks a request for a job as far as answering it would at its start, counts its items, and
 * appends the keys of the stored objects that it needs to `objects`. On failure `reply` holds the
 * problem. */
bool api_check_job(const api_request *request, pz_budget *budget, api_reply *reply, int64_t *items,
                   buffer *objects);

#endif
