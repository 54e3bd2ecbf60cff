/* The two job routes that answer in pages: GET /v1/jobs and GET /v1/jobs/{id}/results. Both take
 * the query options `limit` and `next`, and answer with the `next` of the following page, or with
 * null on the last. */
#ifndef JOBS_JOB_PAGES_H
#define JOBS_JOB_PAGES_H

#include "scheduler/request_task.h"

/* Lists the jobs of the caller's API key, newest first, and optionally only those in one `state`.
 */
task_handler list_jobs;

/* Gives the replies of a job's finished items, in the order of the items, whatever its state. */
task_handler list_job_results;

#endif
