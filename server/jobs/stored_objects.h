/* Offers the store to the API as its object_store, and runs the work that is deferred there. */
#ifndef JOBS_STORED_OBJECTS_H
#define JOBS_STORED_OBJECTS_H

#include "jobs/job_service.h"

/* An object_store whose functions call the service's store. */
object_store object_store_of(job_service *service);

/* The thread that runs deferred work, one piece at a time. Its argument is the job_service. */
void *run_deferred_work(void *argument);

#endif
