/* Submitting a job, asking after it, and cancelling it. */
#include "api/routes.h"
#include "jobs/events.h"
#include "jobs/job_report.h"
#include "jobs/job_service.h"
#include "jobs/request_head.h"
#include "json/writer.h"

/* What a job and each of its chunks count for, beside their texts. */
enum { JOB_OVERHEAD = 512, CHUNK_OVERHEAD = 128 };

/* How long a cancel waits for the best result so far. */
#define CANCEL_PATIENCE_NS (1000 * NS_PER_MS)
#define CANCEL_CHECK_NS (10 * NS_PER_MS)

static bool describe_job(const api_request *request, pz_budget *budget, new_job *job) {
    buffer head = {.budget = budget};
    write_order_head(&head, request);
    job->id = random_digest();
    job->head = buffer_text(&head);
    job->body = request->body;
    if (request->idempotency_key) {
        job->key = digest_of((pz_text[]){pz_text_of(request->idempotency_key)}, 1);
        job->fingerprint = digest_under(budget, (pz_text[]){job->head, job->body}, 2);
    }
    return !head.failed && *job->id.text && (!*job->key.text || *job->fingerprint.text);
}

static void accept_job(jobs *j, const char *id, const job_record *record, api_reply *reply) {
    pthread_mutex_lock(&j->lock);
    wake_a_runner(j);
    pthread_mutex_unlock(&j->lock);
    reply->status = 202;
    reply->body.size = 0;
    reply->content_type = JSON_TYPE;
    reply->outcome = "accepted";
    (void)snprintf(reply->location, sizeof reply->location, "/v1/jobs/%s", id);
    put_format(&reply->body, "{\"id\":\"%s\",\"state\":\"%s\"}\n", id, state_of(record));
}

/* If its key is known, the job's id becomes that of the first. */
static store_status add_job(jobs *j, new_job *job, job_record *record) {
    digest chosen = job->id;
    job->overhead = JOB_OVERHEAD + CHUNK_OVERHEAD * job->chunks;
    store_status status = STORE_CALL(j->store, add, job);
    bool is_known = status == STORE_OK && strcmp(job->id.text, chosen.text) != 0;
    return is_known ? look_up_job(j, job->id.text, record) : status;
}

/* The reply's memory is taken first: a job that is stored must get its 202. A retry gets its job
 * even if it would not pass the check again, as when its map has gone. */
bool submit_job(request_task *e, pz_budget *budget) {
    jobs *j = e->request.service->jobs;
    e->request.service = &j->service;
    new_job job = {0};
    bool is_fit = api_check_job(&e->request, budget, &e->reply, &job.items);
    if ((!is_fit && !e->request.idempotency_key) || e->request.interrupted == QUEUE_FULL) {
        return true;
    }
    pz_budget_set_deadline(budget, INT64_MAX);
    pz_budget_limit_memory(budget, SIZE_MAX);
    if (!describe_job(&e->request, budget, &job) || !buffer_room(&e->reply.body, 100)) {
        reply_with_problem(&e->reply, &OUT_OF_MEMORY);
        return true;
    }
    job.chunks = is_fit ? chunks_for(job.items) : 0;
    job_record record = {0};
    store_status status = add_job(j, &job, &record);
    if (status == STORE_OK) {
        accept_job(j, job.id.text, &record, &e->reply);
    } else if (is_fit) {
        reply_with_job_trouble(j, status, job.id.text, &e->reply);
    }
    return true;
}

static void reply_with_job(request_task *e, pz_budget *budget, store_status status,
                           const job_record *record) {
    jobs *j = e->request.service->jobs;
    const char *id = e->request.route.id;
    e->reply.status = 200;
    e->reply.content_type = JSON_TYPE;
    status = status == STORE_OK ? write_job(j, budget, id, record, true, &e->reply.body) : status;
    put_char(&e->reply.body, '\n');
    if (status != STORE_OK) {
        reply_with_job_trouble(j, status, id, &e->reply);
    } else if (e->reply.body.failed) {
        reply_with_problem(&e->reply, &OUT_OF_MEMORY);
    }
}

static bool show_job(request_task *e, pz_budget *budget) {
    job_record record = {0};
    reply_with_job(e, budget, look_up_job(e->request.service->jobs, e->request.route.id, &record),
                   &record);
    return true;
}

static store_status await_end(jobs *j, const char *id, job_record *record) {
    pthread_mutex_lock(&j->lock);
    j->must_renew = true;
    pthread_cond_signal(&j->keeper_wake);
    pthread_mutex_unlock(&j->lock);
    int64_t deadline = pz_now_ns() + CANCEL_PATIENCE_NS;
    store_status status = look_up_job(j, id, record);
    while (status == STORE_OK && !is_over(record) && pz_now_ns() < deadline &&
           pool_begin_blocking()) {
        sleep_ns(CANCEL_CHECK_NS);
        pool_end_blocking();
        status = look_up_job(j, id, record);
    }
    return status;
}

static bool cancel_job(request_task *e, pz_budget *budget) {
    jobs *j = e->request.service->jobs;
    const char *id = e->request.route.id;
    job_record record = {0};
    store_status status = is_digest(id)
                              ? STORE_CALL(j->store, end, id, ENDED_CANCELLED, (pz_text){0})
                              : STORE_MISSING;
    reply_with_job(e, budget, status == STORE_OK ? await_end(j, id, &record) : status, &record);
    return true;
}

static const operation SHOW_JOB = {.method = "GET", .name = "jobs/{id}"};
static const operation CANCEL_JOB = {.method = "DELETE", .name = "jobs/{id}"};
const operation JOB_EVENTS = {.method = "GET", .name = "jobs/{id}/events"};

const operation *const JOB_OPERATIONS[] = {&SHOW_JOB, &CANCEL_JOB, &JOB_EVENTS, NULL};

task_handler *job_handler_for(const operation *op) {
    return op == &SHOW_JOB     ? show_job
           : op == &CANCEL_JOB ? cancel_job
           : op == &JOB_EVENTS ? open_stream
                               : NULL;
}
