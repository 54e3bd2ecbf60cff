/* Submitting a job, reading, cancelling and purging it, and the list of all the job routes. */
#include "jobs/routes/job_routes.h"

#include <stdio.h>

#include "api/input/fields.h"
#include "jobs/records/chunks.h"
#include "jobs/records/job_report.h"
#include "jobs/records/request_head.h"
#include "jobs/routes/events.h"
#include "jobs/routes/job_file.h"
#include "jobs/routes/job_pages.h"
#include "jobs/runner/job_log.h"

/* How long a request waits for a cancelled job to get its result, and how often it looks. */
#define CANCEL_WAIT_NS (1000 * NS_PER_MS)
#define CANCEL_CHECK_NS (10 * NS_PER_MS)

/* More than the body of a 202 takes. */
enum { ACCEPTED_BODY_BYTES = 300 };

static void copy_label(char *label, const char *text) {
    (void)snprintf(label, STORE_LABEL_SIZE, "%s", text ? text : "");
}

/* Each API key has idempotency keys of its own. A header's value can't hold the line break. */
static digest idempotency_digest(const char *client, const char *key) {
    pz_text texts[] = {pz_text_of(key), pz_text_of(*client ? "\n" : ""), pz_text_of(client)};
    return digest_of(texts, 3);
}

/* Fills in all but the job's items, chunks and objects. False if memory or randomness is lacking.
 */
static bool describe_job(const api_request *request, pz_budget *budget, new_job *job) {
    buffer head = {.budget = budget};
    size_t identifying_size = write_request_head(&head, request);
    job->id = random_digest();
    job->events_token = random_digest();
    if (head.failed || !*job->id.text || !*job->events_token.text) {
        return false;
    }
    job->head = buffer_text(&head);
    job->body = request->body;
    job->max_queued_jobs = (int64_t)request->max_waiting;
    job->max_running_chunks = (int64_t)request->max_running;
    copy_label(job->origin.client, request->client);
    copy_label(job->origin.route, head.bytes);
    copy_label(job->origin.request_id, request->request_id);
    if (!request->idempotency_key) {
        return true;
    }
    job->key = idempotency_digest(job->origin.client, request->idempotency_key);
    pz_text texts[] = {{head.bytes, identifying_size}, job->body};
    job->fingerprint = digest_under(budget, texts, 2);
    return *job->fingerprint.text != '\0';
}

/* A job that was stored in format 1 has no client, whichever key sent it. A retry still finds it.
 */
static bool find_job_without_client(store *s, const api_request *request, new_job *job) {
    if (!request->idempotency_key || !request->client) {
        return false;
    }
    new_job wanted = {.key = idempotency_digest("", request->idempotency_key),
                      .fingerprint = job->fingerprint};
    bool is_found = store_add_job(s, &wanted) == STORE_OK;
    if (is_found) {
        job->id = wanted.id;
    }
    return is_found;
}

/* Stores the job, or finds the one that has its idempotency key. `record` gets what a 202 says. */
static store_status add_job(job_service *service, const api_request *request, new_job *job,
                            job_record *record) {
    *record = (job_record){.id = job->id, .events_token = job->events_token, .state = JOB_QUEUED};
    store_status status = find_job_without_client(service->store, request, job)
                              ? STORE_OK
                              : store_add_job(service->store, job);
    bool is_retry = status == STORE_OK && strcmp(job->id.text, record->id.text) != 0;
    return is_retry ? look_up_job(service, request, job->id.text, record) : status;
}

static void reply_accepted(job_service *service, const job_record *job, api_reply *reply) {
    pthread_mutex_lock(&service->lock);
    wake_a_runner(service);
    pthread_mutex_unlock(&service->lock);
    reply->status = 202;
    reply->body.size = 0;
    reply->content_type = JSON_TYPE;
    reply->outcome = "accepted";
    (void)snprintf(reply->location, sizeof reply->location, "/v1/jobs/%s", job->id.text);
    put_format(&reply->body, "{\"id\":\"%s\",\"state\":\"%s\"", job->id.text,
               job_state_name(job->state));
    write_events_path(&reply->body, job);
    put(&reply->body, "}\n");
}

static void refuse_at_cap(request_task *task) {
    const api_request *request = &task->request;
    reply_with_error(&task->reply, TOO_MANY_REQUESTS,
                     "This API key already has %zu jobs waiting, which is its cap. Try again "
                     "when one has started.",
                     request->max_waiting);
    task->retry_after_seconds =
        slots_seconds_for_jobs(pool_slots(task->pool), request->max_waiting, request->max_running);
}

/* A retry gets its job even if the request would no longer pass the check, as when an object that
 * it names has been deleted. The reply's memory is taken before the job is stored, so that a stored
 * job gets its 202.
 */
bool submit_job(request_task *task, pz_budget *budget) {
    api_request *request = &task->request;
    job_service *service = request->service->jobs;
    request->service = &service->api;
    new_job job = {0};
    buffer objects = {.budget = budget};
    bool is_valid = api_check_job(request, budget, &task->reply, &job.items, &objects);
    if ((!is_valid && !request->idempotency_key) || is_turned_away(request)) {
        return true;
    }
    pz_budget_set_deadline(budget, INT64_MAX);
    pz_budget_limit_memory(budget, SIZE_MAX);
    if (!describe_job(request, budget, &job) ||
        !buffer_room(&task->reply.body, ACCEPTED_BODY_BYTES)) {
        reply_with_problem(&task->reply, &OUT_OF_MEMORY);
        return true;
    }
    job.chunks = is_valid ? chunk_count_for(job.items) : 0;
    job.objects = (const digest *)objects.bytes;
    job.object_count = objects.size / sizeof(digest);
    job_record record;
    store_status status = add_job(service, request, &job, &record);
    if (status == STORE_OK) {
        reply_accepted(service, &record, &task->reply);
    } else if (status == STORE_CLIENT_AT_CAP) {
        refuse_at_cap(task);
    } else if (is_valid) {
        reply_with_store_failure(service, status, job.id.text, &task->reply);
        task->retry_after_seconds = (int)((job.room_in_ms + 999) / 1000);
    }
    return true;
}

/* Reads a job's record. If a cancel is under way, it waits a little for that to complete. */
static store_status read_settled_job(job_service *service, const api_request *request,
                                     job_record *job) {
    const char *id = request->route.id;
    int64_t deadline = pz_now_ns() + CANCEL_WAIT_NS;
    store_status status = look_up_job(service, request, id, job);
    while (status == STORE_OK && job->is_cancelled && !is_final_state(job->state) &&
           pz_now_ns() < deadline && pool_begin_blocking()) {
        sleep_ns(CANCEL_CHECK_NS);
        pool_end_blocking();
        status = look_up_job(service, request, id, job);
    }
    return status;
}

static bool show_job(request_task *task, pz_budget *budget) {
    (void)budget;
    job_service *service = task->request.service->jobs;
    const char *id = task->request.route.id;
    job_record job;
    store_status status = read_settled_job(service, &task->request, &job);
    if (status == STORE_OK) {
        status = write_job(service, &job, true, &task->reply.body);
    }
    finish_json_reply(service, status, id, &task->reply);
    return true;
}

/* Returns false if the option is wrong; the task's reply then says so. */
static bool read_purge_option(request_task *task, bool *purges) {
    bool is_given = false;
    for (size_t i = 0; i < task->request.query_count; i++) {
        const query_option *option = &task->request.query[i];
        bool earlier = *purges;
        if (strcmp(option->name, "purge") != 0) {
            continue;
        }
        if (!read_truth(option->value, purges) || (is_given && *purges != earlier)) {
            reply_with_error(&task->reply, INVALID_REQUEST,
                             "The option purge must be either true or false.");
            return false;
        }
        is_given = true;
    }
    return true;
}

/* So that this server's runners learn at once of a cancel or a purge. */
static void renew_leases_now(job_service *service) {
    pthread_mutex_lock(&service->lock);
    service->must_renew = true;
    pthread_cond_signal(&service->renewer_wake);
    wake_cancel_runner(service);
    pthread_mutex_unlock(&service->lock);
}

static bool delete_job(request_task *task, pz_budget *budget) {
    job_service *service = task->request.service->jobs;
    const char *id = task->request.route.id;
    bool purges = false;
    if (!read_purge_option(task, &purges)) {
        return true;
    }
    job_record job;
    store_status status = look_up_job(service, &task->request, id, &job);
    if (status == STORE_OK) {
        status = (purges ? store_purge_job : store_cancel_job)(service->store, id);
    }
    if (status != STORE_OK) {
        reply_with_store_failure(service, status, id, &task->reply);
        return true;
    }
    renew_leases_now(service);
    if (!purges) {
        return show_job(task, budget);
    }
    if (!is_final_state(job.state)) {
        log_job_end(service->setup.log, &job, "purged", NULL);
    }
    task->reply.status = 204;
    return true;
}

static const operation LIST_JOBS = {.method = "GET", .name = "jobs"};
static const operation SHOW_JOB = {.method = "GET", .name = "jobs/{id}"};
static const operation DELETE_JOB = {.method = "DELETE", .name = "jobs/{id}"};
static const operation JOB_RESULTS = {.method = "GET", .name = "jobs/{id}/results"};
static const operation JOB_FILE = {.method = "GET", .name = "jobs/{id}/file"};
const operation JOB_EVENTS = {.method = "GET", .name = "jobs/{id}/events"};

const operation *const JOB_OPERATIONS[] = {&LIST_JOBS, &SHOW_JOB,   &DELETE_JOB, &JOB_RESULTS,
                                           &JOB_FILE,  &JOB_EVENTS, NULL};

task_handler *job_handler_for(const operation *op) {
    /* In the order of JOB_OPERATIONS. */
    static task_handler *const handlers[] = {list_jobs,        show_job,      delete_job,
                                             list_job_results, send_job_file, open_event_stream};
    for (size_t i = 0; i < sizeof handlers / sizeof *handlers; i++) {
        if (JOB_OPERATIONS[i] == op) {
            return handlers[i];
        }
    }
    return NULL;
}
