/* Runs the items of an opened request: its one item, or a range of a batch's items, in the order
 * and the time slices of item_queue.h. */
#ifndef SCHEDULER_ITEM_RUNNER_H
#define SCHEDULER_ITEM_RUNNER_H

#include "api/execution.h"
#include "scheduler/worker_context.h"

typedef struct {
    const execution *execution;
    size_t first, end; /* the positions of the items to run: `first` up to, but not, `end` */

    /* Idle workers may help. Each leaves after its current item if other work waits. */
    bool borrows_workers;

    /* Called once for each item with its final answer, on the thread that ran it, and in any order.
     * The item is closed afterwards. */
    void (*on_item)(void *context, item_run *item);

    /* Optional: called before that with the item's best answer, after each try that was cut short.
     * A long try is then cut short as soon as it gives the item its first solution. */
    void (*on_interim)(void *context, const item_run *item);
    void *context;
} item_range;

/* Returns when every item has been passed to `on_item`, or the request has been turned away.
 * `w->budget` must be the budget that the execution was opened with. */
void run_items(worker_context *w, const item_range *range);

#endif
