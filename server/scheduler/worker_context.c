/* Pauses and stops a thread's work from its budget's poll. */
#include "scheduler/worker_context.h"

#include <time.h>

#include "base/allocator.h"
#include "base/threads.h"

enum {
    SHORT_WORK_NS = 2000000,    /* of CPU: direct work that takes less never needs a slot */
    WAITING_POLL_NS = 20000000, /* how often waiting work looks whether it has been interrupted */
};

/* The context that the calling thread began last. */
static _Thread_local worker_context *current;

int64_t thread_cpu_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

/* CPU time is counted only by API key, since reading it takes a system call. */
void worker_begin(worker_context *w, work_kind kind) {
    const api_request *request = w->request;
    current = w;
    w->claim.kind = kind;
    w->claim.client = request->client;
    w->claim.max_running = request->max_running;
    w->claim.max_waiting = request->max_waiting;
    w->begin_cpu_ns = request->client ? thread_cpu_ns() : 0;
}

void worker_end(worker_context *w) {
    slots_release(pool_slots(w->pool), &w->claim);
    if (w->request->client) {
        w->request->cpu_ns += thread_cpu_ns() - w->begin_cpu_ns;
    }
}

void interrupt_request(api_request *request, interruption why) {
    interruption none = NOT_INTERRUPTED;
    atomic_compare_exchange_strong(&request->interrupted, &none, why);
}

/* Goes by CPU time, so that a busy machine does not make short work look long. The wall clock is
 * cheaper to read, and so is asked first. */
static bool has_proven_long(worker_context *w) {
    int64_t now = pz_now_ns();
    if (w->first_poll_ns == 0) {
        w->first_poll_ns = now;
        w->first_poll_cpu_ns = thread_cpu_ns();
    }
    return now - w->first_poll_ns > SHORT_WORK_NS &&
           thread_cpu_ns() - w->first_poll_cpu_ns > SHORT_WORK_NS;
}

static void claim_slot(worker_context *w) {
    admission verdict = slots_claim(pool_slots(w->pool), &w->claim);
    if (verdict == ADMITTED) {
        pool_leave_short_lane();
    } else {
        interrupt_request(w->request, verdict == REFUSED_QUEUE_FULL ? QUEUE_FULL : CLIENT_AT_CAP);
    }
}

static void notify(const worker_context *w, const pz_progress *progress) {
    if (w->on_poll) {
        w->on_poll(w->poll_context, progress);
    }
}

/* A job's time limit stops while it waits, so waiting is never why its time ran out. */
static void count_as_queued(const worker_context *w, int64_t waited_ns) {
    if (w->claim.kind != JOB_WORK) {
        w->request->queued_ns += waited_ns;
    }
}

static void wait_for_slot(worker_context *w, const pz_progress *progress) {
    int64_t own_deadline = w->budget ? pz_budget_deadline(w->budget) : INT64_MAX;
    int64_t give_up_ns = w->latest_deadline_ns ? w->latest_deadline_ns : own_deadline;
    int64_t started = pz_now_ns();
    int64_t now = started;
    while (w->claim.state == CLAIM_WAITING && now < give_up_ns && !w->request->interrupted) {
        bool is_last_wait = give_up_ns - now < WAITING_POLL_NS;
        slots_wait(pool_slots(w->pool), &w->claim,
                   is_last_wait ? give_up_ns : now + WAITING_POLL_NS);
        notify(w, progress);
        now = pz_now_ns();
    }
    int64_t waited = now - started;
    count_as_queued(w, waited);
    if (now >= give_up_ns && !w->claim.has_held_slot) {
        w->request->never_started = true;
    }
    if (w->budget) {
        bool fits = own_deadline < give_up_ns - waited;
        pz_budget_set_deadline(w->budget, fits ? own_deadline + waited : give_up_ns);
    }
}

bool worker_poll(void *context, const pz_progress *progress) {
    worker_context *w = context;
    allocator_follow(w->memory);
    claim_state state = w->claim.state;
    if (state == CLAIM_HOLDING) {
        slots_review(pool_slots(w->pool), &w->claim);
    } else if (state == CLAIM_UNUSED && !w->request->interrupted &&
               (w->claim.kind != DIRECT_WORK || has_proven_long(w))) {
        claim_slot(w);
    }
    notify(w, progress);
    if (w->claim.state == CLAIM_WAITING) {
        wait_for_slot(w, progress);
    }
    return !w->request->interrupted;
}

bool worker_pause(int64_t duration_ns) {
    worker_context *w = current;
    slots_release(pool_slots(w->pool), &w->claim);
    bool has_stand_in = pool_begin_blocking();
    sleep_ns(duration_ns);
    if (has_stand_in) {
        pool_end_blocking();
    }
    count_as_queued(w, duration_ns);
    notify(w, &(pz_progress){.cost = -1});
    return !w->request->interrupted;
}

pz_budget *worker_new_budget(worker_context *w) {
    w->budget = new_budget_in(w->memory);
    if (w->budget) {
        pz_budget_on_progress(w->budget, worker_poll, w);
    }
    return w->budget;
}
