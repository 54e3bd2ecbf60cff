/* One thread's work on one request, whether that is direct, a job or in the background. Solvers
 * poll their budget thousands of times a second, and each poll comes here. This is the one place
 * where work is paused until it has a worker slot, and stopped when its request is interrupted. */
#ifndef SCHEDULER_WORKER_CONTEXT_H
#define SCHEDULER_WORKER_CONTEXT_H

#include "api/request.h"
#include "scheduler/pool.h"

typedef struct {
    /* Set these, and call worker_begin. */
    pool *pool;
    pz_memory_pool *memory; /* may be NULL */
    api_request *request;

    /* Optional: called at each poll, and every 20 ms while the work waits for a slot. It may
     * interrupt the request. */
    void (*on_poll)(void *context, const pz_progress *progress);
    void *poll_context;

    /* Time spent waiting for a slot moves the budget's deadline, but not past this. With 0 the
     * deadline stays, so waiting counts against the time limit. */
    int64_t latest_deadline_ns;

    pz_budget *budget; /* that the thread is working under; may be NULL */
    slot_claim claim;
    int64_t first_poll_ns, first_poll_cpu_ns, begin_cpu_ns;
} worker_context;

/* Call both on the working thread. Direct work claims a slot once it has used 2 ms of CPU, and
 * other work at its first poll. worker_end gives the slot up, and adds to the request's `cpu_ns`.
 */
void worker_begin(worker_context *w, work_kind kind);
void worker_end(worker_context *w);

/* A new budget that draws on `memory`, polls through `w`, and becomes `w->budget`. NULL if there is
 * no memory for it. */
pz_budget *worker_new_budget(worker_context *w);

/* The progress callback of such a budget; `context` is the worker_context. It blocks while the work
 * has to wait for a slot. False if the request has been interrupted. */
bool worker_poll(void *context, const pz_progress *progress);

/* Sleeps on a thread that is between worker_begin and worker_end, and gives up its slot meanwhile.
 * The next poll claims one again. False if the request has been interrupted. */
bool worker_pause(int64_t duration_ns);

/* Whether the work has claimed a slot, and so can no longer be turned away. */
static inline bool worker_is_admitted(const worker_context *w) {
    return w->claim.was_admitted;
}

/* Ends the request's work at its next poll, with the best answer so far. Only the first cause is
 * kept. Any thread may call it. */
void interrupt_request(api_request *request, interruption why);

/* The CPU time that the calling thread has used. */
int64_t thread_cpu_ns(void);

#endif
