/* A job's request, read back from the store and opened, so that its items can be run. A runner
 * keeps one from a chunk to the next, to parse a large batch only once. */
#ifndef JOBS_JOB_REQUEST_H
#define JOBS_JOB_REQUEST_H

#include "api/execution.h"
#include "jobs/job_service.h"
#include "scheduler/worker_context.h"

/* Start from {0}, and don't move it: its parts point to each other. */
typedef struct {
    job_record job;
    api_request request;
    pz_budget *budget; /* holds the request's bytes and all that is parsed from them */
    bool is_open;
    execution execution;             /* whose replies are always JSON */
    const batch_format *file_format; /* of the job's file; NULL if it has none */
} job_request;

/* Closes what `r` held, and makes it stand for the job of this lease. It reads nothing yet, but
 * `r->request` can now be given to a worker_context. */
void job_request_reset(job_request *r, const job_service *service, const lease *held);

/* Reads the request from the store and opens it, under a new budget that polls through `worker`. If
 * the store has the request but it can't be answered, this returns STORE_OK with `is_open` false,
 * and `failure` holds the problem. */
store_status job_request_open(job_request *r, store *s, const lease *held, worker_context *worker,
                              api_reply *failure);

/* Frees all that it holds, and leaves it as {0}. */
void job_request_close(job_request *r);

#endif
