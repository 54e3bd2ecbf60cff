/* Runs one item of a job once: for a slice of time or for its whole limit, and starting from its
 * best solution so far. Each better solution is recorded as the search finds it. */
#ifndef JOBS_ITEM_ATTEMPT_H
#define JOBS_ITEM_ATTEMPT_H

#include "jobs/runner/chunk_run.h"
#include "jobs/runner/rounds.h"

/* Runs the item at this position of the batch, and updates it in `run->items`. Afterwards the item
 * has a reply, unless `run->failure` is set or a shutdown has interrupted it. If the job is
 * cancelled or out of time, this only makes the reply, from what is known already. */
void attempt_item(chunk_run *run, int64_t position, round_plan plan);

#endif
