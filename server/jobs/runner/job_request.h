/* A job's request, read back from the store and opened, so that its items can be run. One runner
 * uses it at a time; between the chunks of a batch it waits in a list of idle requests, so that a
 * large batch is not parsed again for each chunk. Any thread may call these functions. */
#ifndef JOBS_JOB_REQUEST_H
#define JOBS_JOB_REQUEST_H

#include "api/execution.h"
#include "jobs/job_service.h"
#include "scheduler/worker_context.h"

struct job_request {
    job_record job;
    api_request request;
    pz_budget *budget; /* holds the request's bytes and all that is parsed from them */
    bool is_open;
    execution execution;             /* whose replies are always JSON */
    const batch_format *file_format; /* of the job's file; NULL if it has none */

    /* While no runner is using it. */
    job_request *next_idle;
    int64_t idle_since_ns;
};

/* Returns a request for the lease's job: an idle one that is open already, or else a new one that
 * is not. Its `request` can be given to a worker_context at once. NULL if there is no memory. */
job_request *take_request(job_service *service, const lease *held);

/* Keeps an open request for the next chunk of its job. */
void keep_request(job_service *service, job_request *request);

/* Frees the requests that have been idle since before this time. */
void free_idle_requests(job_service *service, int64_t before_ns);

/* Reads the request from the store and opens it, under a new budget that polls through `worker`. If
 * the store has the request but it can't be answered, this returns STORE_OK with `is_open` false,
 * and `failure` holds the problem. */
store_status job_request_open(job_request *r, store *s, const lease *held, worker_context *worker,
                              api_reply *failure);

/* Frees the request, and all that was read or parsed for it. */
void job_request_free(job_request *r);

#endif
