/* Tells the store how the work on a chunk has ended: with a result, with a checkpoint to continue
 * from, or with an error that fails the job. While the store is down or full, each function keeps
 * trying, until the lease turns out to be lost or the server shuts down. */
#ifndef JOBS_CHUNK_OUTCOME_H
#define JOBS_CHUNK_OUTCOME_H

#include "jobs/runner/chunk_run.h"

/* Stores the items' replies as the chunk's result. If they don't fit, the job fails. */
void finish_chunk(chunk_run *run);

/* Saves any unsaved work, and queues the chunk again for this round or a later one. */
void requeue_chunk(chunk_run *run, int64_t round);

/* Fails the job with the problem in `run->failure`. A cancelled job can't fail, so its chunk is
 * finished without a result. If the problem is a lack of memory, the lease is just left to lapse,
 * which counts a try and leaves some time before the next. */
void fail_chunk(chunk_run *run);

#endif
