/* Jobs: requests that are kept in a store, and answered later by whichever server has a worker to
 * spare. */
#ifndef JOBS_JOBS_H
#define JOBS_JOBS_H

#include "api/puzzle.h"
#include "scheduler/request_task.h"
#include "store/store.h"

typedef struct {
    store_settings store;
    size_t workers, memory_bytes;
    pool *pool;
    pz_memory_pool *memory;
    logger *log;
} jobs_setup;

/* Starts its threads, and adds itself and the store for maps to `service`. NULL on failure. */
jobs *jobs_start(const jobs_setup *setup, api_service *service);

/* Neither waits. The first gives the running chunks back to the store, and claims no more. */
void jobs_hand_back(jobs *j);
void jobs_end_streams(jobs *j);

/* Does both, and waits for its threads. No errand may be under way. */
void jobs_free(jobs *j);

/* Stores the errand's request as a job, in place of answering it. */
task_handler submit_job;

/* The operations under /v1/jobs/, up to a NULL, and what carries out each. */
extern const operation *const JOB_OPERATIONS[];
task_handler *job_handler_for(const operation *op);

/* An EventSource can send no key, so for this one the job's id is enough. */
extern const operation JOB_EVENTS;

typedef struct {
    bool store_is_up;
    size_t running;
    store_totals stored; /* a moment old */
} jobs_load;

/* Does not call the store. */
jobs_load jobs_load_of(jobs *j);

#endif
