/* Stores the end of a chunk's run, and logs the end of its job. */
#include "jobs/runner/chunk_outcome.h"

#include "jobs/records/job_report.h"
#include "jobs/runner/job_log.h"

/* Whether a call that gave this status should be made again. If so, this first waits a moment. */
static bool should_retry(const chunk_run *run, store_status status) {
    bool may_pass = status == STORE_DOWN || status == STORE_NO_SPACE || status == STORE_OVERLOADED;
    if (!may_pass || must_hand_back(run->runner)) {
        return false;
    }
    sleep_ns(POLL_INTERVAL_NS);
    return true;
}

static bool does_not_fit(store_status status) {
    return status == STORE_AT_CAP || status == STORE_TOO_LARGE;
}

static store_status store_result(chunk_run *run, pz_text result) {
    const runner *r = run->runner;
    job_state state = JOB_RUNNING;
    store_status status = STORE_OK;
    do {
        status = store_finish_chunk(r->service->store, &r->lease, &run->progress, result, &state);
    } while (should_retry(run, status));
    if (status == STORE_OK && is_final_state(state)) {
        log_job_end(r->service->setup.log, &r->lease.job, job_state_name(state), NULL);
    }
    return status;
}

void fail_chunk(chunk_run *run) {
    const runner *r = run->runner;
    const api_reply *failure = &run->failure;
    if (strcmp(failure->outcome, OVERLOADED->name) == 0 &&
        run->request->request.interrupted != CANCELLED) {
        return;
    }
    pz_text document = {failure->body.bytes, failure->body.size - strlen("\n")};
    store_status status = STORE_OK;
    do {
        status = store_fail_job(r->service->store, &r->lease, document);
    } while (should_retry(run, status));
    if (status == STORE_OK) {
        log_job_end(r->service->setup.log, &r->lease.job, job_state_name(JOB_FAILED),
                    failure->outcome);
    } else if (status == STORE_CANCELLED) {
        store_result(run, (pz_text){0});
    }
}

static void fail_for_lack_of_room(chunk_run *run) {
    reply_with_error(
        &run->failure, STORE_FULL,
        "The job's results do not fit in the store, in the half of it that one API key may have, "
        "or in three quarters of the server's memory. Split it, or ask for less.");
    fail_chunk(run);
}

void finish_chunk(chunk_run *run) {
    buffer result = {.budget = run->budget};
    write_chunk_result(run, &result);
    if (result.failed) {
        reply_with_problem(&run->failure, &OUT_OF_MEMORY);
        fail_chunk(run);
    } else if (does_not_fit(store_result(run, buffer_text(&result)))) {
        fail_for_lack_of_room(run);
    }
}

void requeue_chunk(chunk_run *run, int64_t round) {
    const runner *r = run->runner;
    store_status status = STORE_OK;
    do {
        status = run->has_unsaved_work ? save_chunk(run) : STORE_OK;
    } while (should_retry(run, status));
    if (does_not_fit(status) && round != r->lease.round) {
        fail_for_lack_of_room(run);
        return;
    }
    do {
        status = store_requeue_chunk(r->service->store, &r->lease, round);
    } while (should_retry(run, status));
}
