/* A job's request, read back from the store and opened. Any server can do that, and answer any of
 * the job's chunks. The results of the chunks, joined in order, are the reply that a direct request
 * would have had. */
#ifndef JOBS_JOB_REQUEST_H
#define JOBS_JOB_REQUEST_H

#include "api/execution.h"
#include "scheduler/worker_context.h"
#include "store/store.h"

int64_t chunks_for(int64_t items);

typedef struct {
    digest job;
    pz_budget *budget; /* holds the rest */
    api_request request;
    bool is_open;
    execution execution;
} job_request;

/* Reads and opens the request of `r->job`, under `r->budget`. If the store has it but it can't be
 * answered, `failure` gets a status, and says why. The struct must not be moved afterwards. */
store_status job_request_open(job_request *r, store *s, const api_service *service,
                              api_reply *failure);

/* Leaves the budget to its owner. */
void job_request_close(job_request *r);

typedef struct {
    int64_t chunk, chunks; /* the caller sets these */
    job_progress progress; /* of the items that are finished */
} chunk_work;

/* Appends the chunk's result to the reply's body, or makes the reply a problem. */
void answer_chunk(job_request *r, worker_context *w, chunk_work *work, api_reply *reply);

#endif
