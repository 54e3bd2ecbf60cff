/* What the parts of the jobs layer share. It has three kinds of thread:
 * - a runner for each worker claims a chunk, answers it and stores the result (runner.c);
 * - the keeper connects, renews the runners' leases and drops old jobs (keeper.c);
 * - the herald feeds the event streams (events.c). */
#ifndef JOBS_JOB_SERVICE_H
#define JOBS_JOB_SERVICE_H

#include "api/map_store.h"
#include "base/threads.h"
#include "jobs/job_request.h"
#include "jobs/jobs.h"

#define TICK_NS (100 * NS_PER_MS)

enum { MAX_TRIES = 3 };

typedef struct {
    jobs *jobs;
    pthread_t thread;
    worker_context worker;
    job_request order; /* kept from one chunk of a job to the next */
    chunk_work work;
    int64_t next_report_ns;

    /* Under the lock. */
    bool holds_lease;
    lease lease;
    job_progress progress;

    _Atomic store_status standing; /* of the lease, when it was last renewed */
} runner;

typedef struct listener listener;

struct jobs {
    jobs_setup setup;
    api_service service; /* the server's, with the time limit of jobs */
    map_store maps;
    store *store;
    pz_memory_pool *memory; /* the share that runners may take */

    pthread_mutex_t lock;
    pthread_cond_t runners_wake, keeper_wake, herald_wake;
    pthread_t keeper, herald;
    bool has_keeper, has_herald;

    atomic_bool is_handing_back;
    bool ends_streams, is_closing;
    bool may_claim, is_claiming;
    bool must_renew; /* now, rather than when it is due */
    store_totals totals;
    listener *new_listeners;

    size_t runner_count;
    runner runners[];
};

/* The threads. */
void *run_chunks(void *self);
void *keep_store(void *self);
void *feed_streams(void *self);

/* With the lock held: it is worth asking the store for a chunk. */
static inline void wake_a_runner(jobs *j) {
    j->may_claim = true;
    pthread_cond_signal(&j->runners_wake);
}

/* Waits for a signal, but no longer than a tick. */
static inline void rest(jobs *j, pthread_cond_t *wake) {
    wait_until(wake, &j->lock, pz_now_ns() + TICK_NS);
}

/* In maps.c. */
map_store maps_in(store *s);

#endif
