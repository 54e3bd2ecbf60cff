/* The job service, as the HTTP layer sees it. A job is a request that is kept in the store and
 * answered later, by whichever server has a worker to spare. This header starts and stops the
 * service; job_routes.h has its routes, and job_service.h describes its threads. */
#ifndef JOBS_JOBS_H
#define JOBS_JOBS_H

#include "jobs/jobs_setup.h"
#include "jobs/routes/job_routes.h"

/* Starts the service's threads, and sets `jobs` and `objects` in `api`. NULL on failure. */
job_service *jobs_start(const jobs_setup *setup, api_service *api);

/* Makes the runners save their work, give their chunks back to the store, and claim no more. It
 * does not wait for them. */
void jobs_hand_back(job_service *service);

/* Makes the event publisher close every stream, now and from now on. It does not wait. */
void jobs_end_streams(job_service *service);

/* Hands the chunks back, waits for the threads, and frees the service. No request may be running.
 */
void jobs_free(job_service *service);

/* The figures for /metrics. */
typedef struct {
    bool store_is_up;    /* it is open and can be written */
    size_t running;      /* chunks that this server holds leases on */
    store_totals stored; /* up to half a second old */
} jobs_load;

/* Does not call the store, so the event loop may use it. */
jobs_load jobs_load_of(job_service *service);

#endif
