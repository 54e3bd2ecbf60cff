/* A job's server-sent events. */
#ifndef JOBS_EVENTS_H
#define JOBS_EVENTS_H

#include "scheduler/request_task.h"

/* Starts the stream, and passes the errand to the herald unless the job is over. */
task_handler open_stream;

#endif
