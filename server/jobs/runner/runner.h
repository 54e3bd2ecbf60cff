/* A runner: a thread that claims chunks of jobs from the store, and answers them one at a time. It
 * computes only while it holds one of the pool's worker slots. */
#ifndef JOBS_RUNNER_H
#define JOBS_RUNNER_H

/* The thread's function. Its argument is its `runner`, from job_service.h. */
void *run_chunks(void *argument);

#endif
