/* The routes of the job service. The HTTP layer looks a path up among JOB_OPERATIONS, and gives the
 * request's task the handler for it. Each handler runs on a thread of the pool. */
#ifndef JOBS_JOB_ROUTES_H
#define JOBS_JOB_ROUTES_H

#include "scheduler/request_task.h"

/* Checks the task's request and stores it as a job, instead of answering it. */
task_handler submit_job;

/* The operations at and under /v1/jobs. The list ends in NULL. */
extern const operation *const JOB_OPERATIONS[];

/* The handler for one of those operations; NULL for any other operation. */
task_handler *job_handler_for(const operation *op);

/* The event stream. A browser's EventSource can send no API key, so the job's token opens it too.
 */
extern const operation JOB_EVENTS;

#endif
