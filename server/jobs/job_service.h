/* The state that the job service's threads and routes share. Only server/jobs includes it.
 *
 * The service has four kinds of thread:
 * - Runners (runner.c) claim chunks from the store, answer them, and store the results. One of them
 *   takes only the chunks of cancelled jobs, so that a cancel never waits for a worker.
 * - The lease renewer (lease_renewer.c) connects to the store, renews the runners' leases, and has
 *   the store drop old jobs.
 * - The event publisher (events.c) feeds the event streams.
 * - One more (stored_objects.c) makes the calls on stored objects that no request should wait for.
 */
#ifndef JOBS_JOB_SERVICE_H
#define JOBS_JOB_SERVICE_H

#include "api/object_store.h"
#include "api/service.h"
#include "base/threads.h"
#include "jobs/jobs_setup.h"
#include "store/store.h"

/* How often an idle server asks the store for work, and for the progress of streamed jobs. */
#define POLL_INTERVAL_NS (100 * NS_PER_MS)

/* A runner's thread, and the lease that it holds. */
typedef struct {
    job_service *service;
    pthread_t thread;
    bool takes_cancelled; /* it claims only chunks of cancelled jobs */

    /* Under the service's lock. Only the runner itself writes these. */
    bool holds_lease;
    lease lease;
    job_progress progress; /* for the lease renewer to send */

    /* The result of the latest renewal: STORE_OK, STORE_CANCELLED, or STORE_MISSING if the lease is
     * lost. The lease renewer writes it, and the runner reads it as it works. */
    _Atomic store_status lease_status;
} runner;

typedef struct event_stream event_stream;
typedef struct job_request job_request;

struct job_service {
    jobs_setup setup;
    api_service api; /* a copy of the server's, with the longer time limit of jobs */
    object_store objects;
    store *store;
    pz_memory_pool *memory; /* the share of the server's memory that running jobs may take */

    atomic_bool is_handing_back; /* runners give their chunks back, and claim no more */
    atomic_bool is_stopping;     /* the same for the runner of cancelled jobs */

    pthread_t others[3]; /* the threads that are no runners */
    size_t other_count;

    pthread_mutex_t lock; /* guards all that follows */
    pthread_cond_t runners_wake, cancel_runner_wake, renewer_wake, publisher_wake, deferred_wake;
    bool is_closing; /* the threads other than the runners end */

    bool may_claim;           /* it is worth asking the store for a chunk */
    bool may_claim_cancelled; /* the same for a chunk of a cancelled job */
    bool is_claiming;         /* a runner is asking, so the others need not */
    bool must_renew;          /* leases are to be renewed now, to learn of a cancel */
    store_totals totals;
    job_request *idle_requests; /* see job_request.h */
    deferred_work *deferred;
    int64_t deferred_since_ns; /* when the deferred work that is running began; 0 if none is */

    event_stream *new_streams; /* which the event publisher has yet to take */
    size_t stream_count;
    bool ends_streams;

    size_t runner_count;
    runner runners[];
};

/* Whether the runner must give its chunk back to the store, and end. */
static inline bool must_hand_back(const runner *r) {
    return r->takes_cancelled ? r->service->is_stopping : r->service->is_handing_back;
}

/* With the lock held: makes one idle runner ask the store for a chunk. */
static inline void wake_a_runner(job_service *service) {
    service->may_claim = true;
    pthread_cond_signal(&service->runners_wake);
}

/* With the lock held: the same for the runner of cancelled jobs. */
static inline void wake_cancel_runner(job_service *service) {
    service->may_claim_cancelled = true;
    pthread_cond_signal(&service->cancel_runner_wake);
}

#endif
