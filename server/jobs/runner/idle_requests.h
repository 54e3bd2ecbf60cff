/* The opened requests of batch jobs that no runner is using at the moment. A runner leaves its
 * request here after a chunk, and whichever runner claims the job's next chunk takes it, so that a
 * large batch is not parsed again for each chunk. Any thread may call these functions. */
#ifndef JOBS_IDLE_REQUESTS_H
#define JOBS_IDLE_REQUESTS_H

#include "jobs/runner/job_request.h"

/* Returns a request for the lease's job: an idle one that is open already, or else a new one that
 * is not. NULL if there is no memory. */
job_request *take_request(job_service *service, const lease *held);

/* Keeps an open request for the next chunk of its job. */
void keep_request(job_service *service, job_request *request);

/* Frees the requests that have been idle since before this time. */
void free_idle_requests(job_service *service, int64_t before_ns);

#endif
