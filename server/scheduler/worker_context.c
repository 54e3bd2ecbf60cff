#include "scheduler/worker_context.h"

#include <time.h>

#include "api/call.h"
#include "base/allocator.h"

#define SHORT_WORK_NS (2 * NS_PER_MS)
#define WAITING_CHECK_NS (20 * NS_PER_MS)

static int64_t cpu_time_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000 * NS_PER_MS + now.tv_nsec;
}

/* By CPU time, so that a busy machine does not make short work look long. That clock takes a system
 * call to read, so the wall clock is asked first. */
static bool has_proven_long(shift *s) {
    int64_t now = pz_now_ns();
    if (s->first_check_ns == 0) {
        s->first_check_ns = now;
        s->first_check_cpu_ns = cpu_time_ns();
    }
    return now - s->first_check_ns > SHORT_WORK_NS &&
           cpu_time_ns() - s->first_check_cpu_ns > SHORT_WORK_NS;
}

static void wait_in_queue(shift *s) {
    int64_t started = pz_now_ns();
    int64_t own_deadline = pz_budget_deadline(s->budget);
    int64_t deadline = s->last_deadline_ns ? s->last_deadline_ns : own_deadline;
    int64_t now = started;
    for (; s->state == IN_QUEUE && now < deadline && !s->task->request.interrupted;
         now = pz_now_ns()) {
        if (worker_wait_for_place(
                s->worker, deadline - now < WAITING_CHECK_NS ? deadline : now + WAITING_CHECK_NS)) {
            s->state = ON_PLACE;
        }
    }
    int64_t waited = now - started;
    pz_budget_set_deadline(s->budget,
                           own_deadline < deadline - waited ? own_deadline + waited : deadline);
}

bool shift_check_in(shift *s) {
    request_task *e = s->task;
    allocator_follow(e->memory);
    if (s->state == IN_SHORT_LANE && !e->request.interrupted && has_proven_long(s)) {
        if (worker_ask_for_place(s->worker)) {
            s->state = IN_QUEUE;
        } else {
            task_interrupt(e, QUEUE_FULL);
        }
    }
    if (s->state != IN_SHORT_LANE && s->on_check) {
        s->on_check(s);
    }
    if (s->state == IN_QUEUE) {
        wait_in_queue(s);
    }
    return !e->request.interrupted;
}

static bool on_progress(void *self, const pz_progress *progress) {
    (void)progress;
    return shift_check_in(self);
}

pz_budget *shift_new_budget(shift *s) {
    pz_budget *budget = new_budget_in(s->task->memory);
    if (budget) {
        pz_budget_on_progress(budget, on_progress, s);
        s->budget = budget;
    }
    return budget;
}
