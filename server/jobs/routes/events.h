/* GET /v1/jobs/{id}/events: a job's progress as server-sent events. One thread, the event
 * publisher, polls the store for every job that has a stream open. So a stream costs no thread, and
 * works whichever server runs the job. job_routes.c lists the route, and jobs.c starts the thread.
 */
#ifndef JOBS_EVENTS_H
#define JOBS_EVENTS_H

#include "scheduler/request_task.h"

/* Hands the request to the event publisher, or refuses it if too many streams are open. */
task_handler open_event_stream;

/* The event publisher's thread. Its argument is the job_service. */
void *publish_events(void *argument);

#endif
