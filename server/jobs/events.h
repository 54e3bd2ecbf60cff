/* A job's server-sent events. */
#ifndef JOBS_EVENTS_H
#define JOBS_EVENTS_H

#include "work/errand.h"

/* Starts the stream, and passes the errand to the herald unless the job is over. */
errand_action open_stream;

#endif
