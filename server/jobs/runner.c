/* A runner's thread: claims a chunk of a job, answers it, and stores the result. */
#include "api/search_result.h"
#include "jobs/job_service.h"

#define REPORT_INTERVAL_NS (20 * NS_PER_MS)

/* Both stores refuse values of about twice this. */
#define MAX_RESULT_BYTES ((size_t)256 << 20)

static bool must_stop(const runner *r) {
    return r->standing != STORE_OK || r->jobs->is_handing_back;
}

static void report(runner *r, const pz_progress *of_item) {
    job_progress progress = r->work.progress;
    progress.expanded += (int64_t)of_item->expanded;
    if (r->order.is_open && !r->order.execution.format) {
        progress.cost = cost_in_api(r->order.request.route.puzzle, of_item->cost);
        progress.lower_bound = cost_in_api(r->order.request.route.puzzle, of_item->lower_bound);
    }
    pthread_mutex_lock(&r->jobs->lock);
    r->progress = progress;
    pthread_mutex_unlock(&r->jobs->lock);
}

static void check_in(void *self, const pz_progress *progress) {
    runner *r = self;
    if (pz_now_ns() >= r->next_report_ns) {
        report(r, progress);
        r->next_report_ns = pz_now_ns() + REPORT_INTERVAL_NS;
    }
    if (must_stop(r)) {
        interrupt_request(&r->order.request,
                          r->standing == STORE_ENDED ? CANCELLED : SERVER_STOPPING);
    }
}

static void forget_order(runner *r) {
    pz_budget *budget = r->order.budget;
    job_request_close(&r->order);
    pz_budget_free(budget);
}

static store_status open_order(runner *r, api_reply *failure) {
    job_request *o = &r->order;
    r->worker.budget = o->budget;
    if (strcmp(o->job.text, r->lease.job.text) == 0) {
        return STORE_OK;
    }
    forget_order(r);
    *o = (job_request){.job = r->lease.job, .budget = worker_new_budget(&r->worker)};
    if (!o->budget) {
        reply_with_problem(failure, &OUT_OF_MEMORY);
        return STORE_OK;
    }
    store_status status = job_request_open(o, r->jobs->store, &r->jobs->service, failure);
    if (o->is_open && o->execution.items.deadline_ns != INT64_MAX) {
        o->execution.items.deadline_ns -= r->lease.job_age_ms * NS_PER_MS;
    }
    return status;
}

static store_status fail(runner *r, const api_reply *problem) {
    pz_text line = {problem->body.bytes, problem->body.size - strlen("\n")};
    store_status status = STORE_CALL(r->jobs->store, end, r->lease.job.text, ENDED_FAILED, line);
    if (status == STORE_OK) {
        log_note(r->jobs->setup.log, "job %s has failed: %s", r->lease.job.text, problem->outcome);
    }
    return status;
}

static store_status store_result(runner *r, api_reply *reply) {
    store_status status = STORE_AT_CAP;
    if (reply->body.size <= MAX_RESULT_BYTES) {
        status = STORE_CALL(r->jobs->store, finish, &r->lease, &r->work.progress,
                            buffer_text(&reply->body));
    }
    if (status == STORE_AT_CAP) {
        reply_with_error(reply, STORE_FULL,
                         "The job's results do not fit in the store, or in three quarters of the "
                         "server's memory. Split it, or ask for less.");
    }
    return status;
}

/* Work that lacked memory is left for its lease to lapse, which takes a while and counts a try. */
static store_status settle(runner *r, api_reply *reply) {
    interruption why = r->order.request.interrupted;
    if (reply->status == 200 && why != SERVER_STOPPING) {
        store_status status = store_result(r, reply);
        if (status != STORE_AT_CAP) {
            return status;
        }
    }
    if (reply->status == 0 || why != NOT_INTERRUPTED) {
        return STORE_CALL(r->jobs->store, hand_back, &r->lease);
    }
    return strcmp(reply->outcome, problem_name(OVERLOADED)) == 0 ? STORE_OK : fail(r, reply);
}

static bool is_passing(store_status status) {
    return status == STORE_DOWN || status == STORE_NO_SPACE || status == STORE_OVERLOADED;
}

static void answer_lease(runner *r, api_reply *reply) {
    r->work = (chunk_work){
        .chunk = r->lease.chunk, .chunks = r->lease.chunks, .progress = {.cost = NO_COST}};
    if (r->lease.tries > MAX_TRIES) {
        reply_with_error(reply, INTERNAL_ERROR,
                         "The job was started %d times, and each time its server died or had no "
                         "memory for it.",
                         MAX_TRIES);
        return;
    }
    store_status status = open_order(r, reply);
    if (status == STORE_MISSING) {
        reply_with_error(reply, INTERNAL_ERROR, "The store has lost the job's request.");
    } else if (status == STORE_OK && reply->status == 0) {
        answer_chunk(&r->order, &r->worker, &r->work, reply);
    }
}

/* A result is kept through an outage, for as long as the lease is nobody else's. */
static void run_chunk(runner *r) {
    pz_budget *budget = new_budget_in(r->jobs->memory);
    if (!budget) {
        return;
    }
    api_reply reply = {.body = {.budget = budget}};
    r->worker = (worker_context){.pool = r->jobs->setup.pool,
                                 .memory = r->jobs->memory,
                                 .request = &r->order.request,
                                 .on_poll = check_in,
                                 .poll_context = r,
                                 .latest_deadline_ns = INT64_MAX};
    worker_begin(&r->worker, JOB_WORK);
    answer_lease(r, &reply);
    worker_end(&r->worker);
    while (is_passing(settle(r, &reply)) && !r->jobs->is_handing_back) {
        sleep_ns(TICK_NS);
    }
    if (reply.status != 200 || r->order.request.interrupted || !r->order.execution.format) {
        forget_order(r);
    }
    pz_budget_free(budget);
}

/* A chunk on its last try is not joined by others. So of two that a server's death took together,
 * only the one to blame fails. */
static bool has_room(const jobs *j) {
    size_t held = 0;
    for (const runner *r = j->runners; r < j->runners + j->runner_count; r++) {
        if (r->holds_lease && r->lease.tries >= MAX_TRIES) {
            return false;
        }
        held += r->holds_lease;
    }
    slot_load load = slots_load(pool_slots(j->setup.pool));
    return held + load.busy - load.busy_in_jobs < j->setup.workers;
}

static void claim_chunk(runner *r) {
    jobs *j = r->jobs;
    j->is_claiming = true;
    j->may_claim = false;
    pthread_mutex_unlock(&j->lock);
    lease wanted = {.token = random_digest()};
    bool is_claimed = *wanted.token.text && STORE_CALL(j->store, claim, &wanted) == STORE_OK;
    pthread_mutex_lock(&j->lock);
    j->is_claiming = false;
    if (is_claimed) {
        r->holds_lease = true;
        r->lease = wanted;
        r->progress = (job_progress){.cost = NO_COST};
        r->standing = STORE_OK;
    }
    if (is_claimed || j->may_claim) {
        wake_a_runner(j);
    }
}

/* One runner claims at a time, so an idle server asks the store once a tick. */
void *run_chunks(void *self) {
    runner *r = self;
    jobs *j = r->jobs;
    pthread_mutex_lock(&j->lock);
    while (!j->is_handing_back || r->holds_lease) {
        if (r->holds_lease) {
            pthread_mutex_unlock(&j->lock);
            run_chunk(r);
            pthread_mutex_lock(&j->lock);
            r->holds_lease = false;
            j->may_claim = true;
        } else if (j->may_claim && !j->is_claiming && has_room(j)) {
            claim_chunk(r);
        } else if (r->order.budget && !j->is_claiming) {
            pthread_mutex_unlock(&j->lock);
            forget_order(r);
            pthread_mutex_lock(&j->lock);
        } else if (r->order.budget) {
            rest(j, &j->runners_wake);
        } else {
            pthread_cond_wait(&j->runners_wake, &j->lock);
        }
    }
    pthread_mutex_unlock(&j->lock);
    forget_order(r);
    return NULL;
}
