/* Decides how long each item of a batch job may run in one claim of its chunk. runner.c calls it.
 * It gives a job what scheduler/item_queue.h gives a direct batch, but across servers: a chunk goes
 * back to the store after each round, and the store hands out a job's lowest round first.
 *
 * A batch job with a batch_time_limit_ms has three kinds of round:
 * 1. The first round gives every item a short slice of time.
 * 2. Solving rounds give the items that have no solution four times as long each time, and stop an
 *    item at its first solution.
 * 3. Proving rounds do the same for the items that lack only a proof.
 * There are no more slices once the batch has time for the whole limit of every item that is left.
 * Any other job has one round, in which each item gets its whole time limit. */
#ifndef JOBS_ROUNDS_H
#define JOBS_ROUNDS_H

#include "api/execution.h"
#include "store/records.h"

typedef struct {
    int64_t slice_ns; /* 0 for each item's whole time limit */
    bool is_solving;  /* it skips the items that have a solution, and stops others at their first */
} round_plan;

/* The plan for the lease's round, on a server with this many workers. */
round_plan plan_round(const execution *e, const lease *held, size_t workers);

/* The round that follows for a chunk with unfinished items, some of which may have no solution. */
int64_t next_round(int64_t round, bool has_unsolved_items);

#endif
