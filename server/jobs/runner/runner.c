/* A runner's loop: when it may claim a chunk, and the steps from the claim to the stored result. */
#include "jobs/runner/runner.h"

#include "jobs/runner/chunk_outcome.h"
#include "jobs/runner/item_attempt.h"
#include "jobs/runner/job_log.h"
#include "jobs/runner/job_request.h"

/* How many claims of a chunk may end without a result before its job fails. */
enum { MAX_TRIES = 3 };

/* ---- Answering a chunk ---- */

static bool is_shutting_down(const chunk_run *run) {
    return run->request->request.interrupted == SERVER_STOPPING;
}

/* Whether the job is cancelled or out of time, so that its items get no further search. */
static bool must_wind_up(const chunk_run *run) {
    const job_request *request = run->request;
    return request->request.interrupted == CANCELLED ||
           pz_now_ns() >= request->execution.items.deadline_ns;
}

static bool may_go_on(const chunk_run *run) {
    return run->failure.status == 0 && !is_shutting_down(run);
}

static void run_round(chunk_run *run) {
    const runner *r = run->runner;
    round_plan plan = plan_round(&run->request->execution, &r->lease, r->service->setup.workers);
    for (int64_t i = run->range.first; i < run->range.end && may_go_on(run); i++) {
        const saved_item *item = &run->items[i - run->range.first];
        bool waits_for_proving_round = plan.is_solving && item->cost >= 0;
        if (!item->is_finished && !waits_for_proving_round && !must_wind_up(run)) {
            attempt_item(run, i, plan);
        }
    }
}

/* Gives each unfinished item its last reply, without searching. */
static void wind_up(chunk_run *run) {
    for (int64_t i = run->range.first; i < run->range.end && may_go_on(run); i++) {
        saved_item *item = &run->items[i - run->range.first];
        if (!*item->reply) {
            attempt_item(run, i, (round_plan){0});
        }
        if (!item->is_finished && may_go_on(run)) {
            settle_item(run, item);
        }
    }
}

/* Opens the request and loads the items. False if the chunk can't be worked on now; if that is for
 * another reason than an outage of the store, `run->failure` is set. */
static bool prepare(chunk_run *run) {
    const runner *r = run->runner;
    if (r->lease.tries > MAX_TRIES) {
        reply_with_error(&run->failure, INTERNAL_ERROR,
                         "The job was started %d times, and each time its server died or had no "
                         "memory for it.",
                         MAX_TRIES);
        return false;
    }
    store_status status = STORE_OK;
    if (!run->request->is_open) {
        status = job_request_open(run->request, r->service->store, &r->lease, &run->worker,
                                  &run->failure);
    }
    if (status == STORE_MISSING) {
        reply_with_error(&run->failure, INTERNAL_ERROR, "The store has lost the job's request.");
    } else if (run->request->is_open &&
               (int64_t)run->request->execution.items.count != r->lease.job.items) {
        reply_with_error(&run->failure, INTERNAL_ERROR,
                         "The job was accepted by a release that found another number of items in "
                         "its request. Send it again.");
    } else if (run->request->is_open) {
        status = load_chunk(run);
    }
    return status == STORE_OK && run->failure.status == 0;
}

static void store_outcome(chunk_run *run, bool is_wound_up) {
    bool has_unfinished = false;
    bool has_unsolved = false;
    for (int64_t i = 0; i < run->range.end - run->range.first; i++) {
        const saved_item *item = &run->items[i];
        has_unfinished = has_unfinished || !item->is_finished;
        has_unsolved = has_unsolved || (!item->is_finished && item->cost < 0);
    }
    int64_t round = run->runner->lease.round;
    if (!has_unfinished || is_wound_up) {
        finish_chunk(run);
    } else {
        requeue_chunk(run, is_shutting_down(run) ? round : next_round(round, has_unsolved));
    }
}

/* The worker slot is given up before the outcome is stored, which may have to wait for the store.
 */
static void answer_chunk(chunk_run *run) {
    worker_begin(&run->worker, JOB_WORK);
    bool is_prepared = prepare(run);
    bool is_wound_up = false;
    if (is_prepared) {
        run_round(run);
        is_wound_up = must_wind_up(run);
    }
    if (is_wound_up) {
        wind_up(run);
    }
    report_cpu_time(run);
    worker_end(&run->worker);
    if (run->failure.status != 0 && !is_shutting_down(run)) {
        fail_chunk(run);
    } else if (is_prepared) {
        store_outcome(run, is_wound_up && may_go_on(run));
    } else {
        requeue_chunk(run, run->runner->lease.round);
    }
}

/* Whether the job's next chunk can use the request as it is. */
static bool is_reusable(const chunk_run *run) {
    return run->request->execution.format && run->request->is_open && may_go_on(run);
}

static void run_chunk(runner *r) {
    job_service *service = r->service;
    log_claim(service->setup.log, &r->lease);
    /* A cancel must be answered even while running jobs hold all of their share of the memory. */
    pz_memory_pool *memory = r->takes_cancelled ? service->setup.memory : service->memory;
    pz_budget *budget = new_budget_in(memory);
    job_request *request = budget ? take_request(service, &r->lease) : NULL;
    if (!request) {
        pz_budget_free(budget);
        return; /* the lease lapses */
    }
    if (r->lease.job.is_cancelled) {
        interrupt_request(&request->request, CANCELLED);
    }
    chunk_run run = {.runner = r,
                     .request = request,
                     .worker = {.pool = service->setup.pool,
                                .memory = memory,
                                .request = &request->request,
                                .on_poll = on_chunk_poll,
                                .poll_context = &run,
                                .latest_deadline_ns = INT64_MAX,
                                .budget = request->budget},
                     .budget = budget,
                     .failure = {.body = {.budget = budget}},
                     .progress = r->lease.progress};
    answer_chunk(&run);
    if (is_reusable(&run)) {
        pz_budget_on_progress(request->budget, NULL, NULL); /* which pointed into `run` */
        keep_request(service, request);
    } else {
        job_request_free(request);
    }
    pz_budget_free(budget);
}

/* ---- Claiming. These functions are called with the service's lock held. ---- */

/* A chunk's last try runs without new neighbours. If it crashes the server, then, no other chunk
 * loses its own last try with it. */
static bool is_last_try_running(const job_service *service) {
    for (size_t i = 0; i < service->runner_count; i++) {
        const runner *r = &service->runners[i];
        if (r->holds_lease && !r->takes_cancelled && r->lease.tries >= MAX_TRIES) {
            return true;
        }
    }
    return false;
}

/* Whether a worker is left over once direct requests and the claimed chunks all have theirs. */
static bool has_idle_worker(const job_service *service) {
    slot_load load = slots_load(pool_slots(service->setup.pool));
    size_t needed = load.busy - load.busy_in_jobs;
    for (size_t i = 0; i < service->runner_count; i++) {
        needed += service->runners[i].holds_lease && !service->runners[i].takes_cancelled;
    }
    return needed < service->setup.workers;
}

static bool claim(runner *r, claim_request wanted) {
    job_service *service = r->service;
    pthread_mutex_unlock(&service->lock);
    lease claimed;
    wanted.token = random_digest();
    bool is_claimed =
        *wanted.token.text && store_claim_chunk(service->store, &wanted, &claimed) == STORE_OK;
    pthread_mutex_lock(&service->lock);
    if (is_claimed) {
        r->holds_lease = true;
        r->lease = claimed;
        r->progress = claimed.progress;
        r->lease_status = STORE_OK;
    }
    return is_claimed;
}

/* Asks the store for a chunk, if that is due. Returns whether it asked. One runner asks at a time,
 * so an idle server asks once in each POLL_INTERVAL_NS. A busy server takes only the chunk of an
 * API key that has none running anywhere; the pool then gives that key its turns. */
static bool ask_for_chunk(runner *r) {
    job_service *service = r->service;
    if (!service->may_claim || service->is_claiming || is_last_try_running(service)) {
        return false;
    }
    service->is_claiming = true;
    service->may_claim = false;
    bool is_claimed = claim(r, (claim_request){.of_idle_keys = !has_idle_worker(service)});
    service->is_claiming = false;
    if (service->may_claim || (is_claimed && has_idle_worker(service))) {
        wake_a_runner(service);
    }
    return true;
}

static bool ask_for_cancelled_chunk(runner *r) {
    if (!r->service->may_claim_cancelled) {
        return false;
    }
    r->service->may_claim_cancelled = false;
    claim(r, (claim_request){.of_cancelled = true});
    return true;
}

void *run_chunks(void *argument) {
    runner *r = argument;
    job_service *service = r->service;
    bool (*ask)(runner *) = r->takes_cancelled ? ask_for_cancelled_chunk : ask_for_chunk;
    pthread_cond_t *wake =
        r->takes_cancelled ? &service->cancel_runner_wake : &service->runners_wake;
    bool *may_claim = r->takes_cancelled ? &service->may_claim_cancelled : &service->may_claim;
    pthread_mutex_lock(&service->lock);
    while (r->holds_lease || !must_hand_back(r)) {
        if (r->holds_lease) {
            pthread_mutex_unlock(&service->lock);
            run_chunk(r);
            pthread_mutex_lock(&service->lock);
            r->holds_lease = false;
            *may_claim = true;
        } else if (!ask(r)) {
            pthread_cond_wait(wake, &service->lock);
        }
    }
    pthread_mutex_unlock(&service->lock);
    return NULL;
}
