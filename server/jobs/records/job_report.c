/* Turns what the store holds of a job into JSON, and the store's failures into problems. */
#include "jobs/records/job_report.h"

#include <inttypes.h>
#include <time.h>

#include "api/call.h"
#include "jobs/records/checkpoint.h"
#include "jobs/records/chunks.h"
#include "json/writer.h"

bool is_open_to(const job_service *service, const job_record *job, const api_request *request) {
    const char *owner = job->origin.client;
    if (!request->client) {
        return !service->setup.has_api_keys && !*owner;
    }
    return !*owner || strcmp(owner, request->client) == 0;
}

store_status look_up_job(job_service *service, const api_request *request, const char *id,
                         job_record *record) {
    store_status status = is_digest(id) ? store_get_job(service->store, id, record) : STORE_MISSING;
    return status == STORE_OK && !is_open_to(service, record, request) ? STORE_MISSING : status;
}

void write_events_path(buffer *out, const job_record *job) {
    json_add_key(out, "events");
    put_format(out, "\"/v1/jobs/%s/events?token=%s\"", job->id.text, job->events_token.text);
}

const char *job_state_name(job_state state) {
    static const char *const names[] = {[JOB_QUEUED] = "queued",
                                        [JOB_RUNNING] = "running",
                                        [JOB_DONE] = "done",
                                        [JOB_CANCELLED] = "cancelled",
                                        [JOB_FAILED] = "failed"};
    return state < ANY_JOB_STATE ? names[state] : names[JOB_FAILED];
}

void write_progress(buffer *out, const job_record *job) {
    const job_progress *progress = &job->progress;
    if (progress->cost < 0) {
        json_add_raw(out, "cost", "null");
    } else {
        json_add_number(out, "cost", progress->cost);
    }
    json_add_number(out, "lower_bound", progress->lower_bound);
    json_add_int(out, "expanded", progress->expanded);
    json_add_int(out, "items_done", progress->items_done);
    json_add_int(out, "items", job->items);
}

/* Writes Unix milliseconds in the form of RFC 3339. */
static void write_time(buffer *out, const char *key, int64_t unix_ms) {
    time_t seconds = (time_t)(unix_ms / 1000);
    struct tm parts = {0};
    char text[sizeof "2000-01-01T00:00:00"] = "";
    gmtime_r(&seconds, &parts);
    (void)strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", &parts);
    json_add_key(out, key);
    put_format(out, "\"%s.%03dZ\"", text, (int)(unix_ms % 1000));
}

void write_job_summary(buffer *out, const job_record *job) {
    json_add_string(out, "id", job->id.text);
    json_add_string(out, "state", job_state_name(job->state));
    if (*job->origin.route) {
        json_add_string(out, "route", job->origin.route);
    }
    write_time(out, "created", job->created_ms);
    if (job->expires_ms > 0) {
        write_time(out, "expires", job->expires_ms);
    } else {
        json_add_raw(out, "expires", "null");
    }
    write_events_path(out, job);
    json_add_raw(out, "progress", "{");
    write_progress(out, job);
    put_char(out, '}');
}

/* Writes the solution in the checkpoint of a job that is no batch, if there is one. */
static store_status write_best_solution(job_service *service, const job_record *job, buffer *out) {
    if (job->progress.cost < 0) {
        return STORE_OK;
    }
    buffer checkpoint = {.budget = out->budget};
    store_status status =
        store_read_part(service->store, job->id.text, CHECKPOINT_PART, 0, &checkpoint);
    pz_text rest = buffer_text(&checkpoint);
    saved_item item = take_saved_item(&rest);
    if (*item.solution) {
        json_add_raw(out, "best", "{");
        json_add_number(out, "cost", item.cost);
        json_add_string(out, "solution", item.solution);
        put_char(out, '}');
    }
    out->failed = out->failed || checkpoint.failed;
    buffer_clear(&checkpoint);
    return status == STORE_MISSING ? STORE_OK : status;
}

static bool is_batch(const job_record *job) {
    const char *last_part = strrchr(job->origin.route, '/');
    return last_part && strcmp(last_part, "/batch") == 0;
}

/* The reply for an item of which the store has none. The route is "/v1/PUZZLE/batch". */
static void write_cancelled_item(buffer *out, const job_record *job) {
    const char *puzzle = strchr(job->origin.route + 1, '/');
    puzzle = puzzle ? puzzle + 1 : "";
    put_char(out, '{');
    json_add_text(out, "puzzle", (pz_text){puzzle, strcspn(puzzle, "/")});
    put(out, ",\"status\":\"unknown\",\"cost\":null,\"optimal\":false,\"lower_bound\":0,"
             "\"stopped_by\":\"cancelled\",\"started\":false,"
             "\"stats\":{\"expanded\":0,\"solve_ms\":0}}");
}

/* A chunk of a cancelled batch has no result if its request could no longer be read, or
 * if the store had no room. This writes what its checkpoint holds instead. */
static store_status write_chunk_from_checkpoint(job_service *service, const job_record *job,
                                                int64_t chunk, buffer *out) {
    buffer checkpoint = {.budget = out->budget};
    store_status status =
        store_read_part(service->store, job->id.text, CHECKPOINT_PART, chunk, &checkpoint);
    pz_text rest = buffer_text(&checkpoint);
    chunk_items items = items_of_chunk(job, chunk);
    begin_batch_result(out, chunk);
    for (int64_t i = items.first; i < items.end; i++) {
        saved_item item = take_saved_item(&rest);
        begin_batch_item(out, i);
        if (*item.reply) {
            put(out, item.reply);
        } else {
            write_cancelled_item(out, job);
        }
    }
    end_batch_result(out, job, chunk);
    out->failed = out->failed || checkpoint.failed;
    buffer_clear(&checkpoint);
    return status == STORE_MISSING ? STORE_OK : status;
}

/* Reads the whole result in place, and then cuts off any part of a file. */
static store_status append_json_of_result(store *s, const job_record *job, int64_t chunk,
                                          buffer *out) {
    size_t start = out->size;
    store_status status = store_read_part(s, job->id.text, RESULT_PART, chunk, out);
    if (out->size > start) {
        out->size =
            start + split_result((pz_text){out->bytes + start, out->size - start}).json.size;
    }
    return status;
}

static store_status write_result(job_service *service, const job_record *job, buffer *out) {
    size_t size_before = out->size;
    buffer_resize(out, size_before + (size_t)job->bytes); /* one allocation holds all the chunks */
    json_add_key(out, "result");
    store_status status = STORE_OK;
    for (int64_t chunk = 0; chunk < job->chunks && status == STORE_OK; chunk++) {
        status = append_json_of_result(service->store, job, chunk, out);
        if (status == STORE_MISSING && job->is_cancelled && is_batch(job)) {
            status = write_chunk_from_checkpoint(service, job, chunk, out);
        }
    }
    if (status == STORE_MISSING && job->is_cancelled) {
        out->size = size_before;
        return write_best_solution(service, job, out);
    }
    return status;
}

store_status write_job(job_service *service, const job_record *job, bool with_result, buffer *out) {
    put_char(out, '{');
    write_job_summary(out, job);
    store_status status = STORE_OK;
    if (job->state != JOB_DONE && job->state != JOB_CANCELLED) {
        status = write_best_solution(service, job, out);
    } else if (with_result) {
        status = write_result(service, job, out);
    }
    if (job->state == JOB_FAILED && status == STORE_OK) {
        json_add_key(out, "error");
        status = store_read_part(service->store, job->id.text, ERROR_PART, 0, out);
    }
    put_char(out, '}');
    return status;
}

void reply_with_store_failure(job_service *service, store_status status, const char *id,
                              api_reply *reply) {
    const store_settings *settings = &service->setup.store;
    char why[STORE_REASON_SIZE];
    store_last_failure(service->store, why);
    switch (status) {
    case STORE_MISSING:
        reply_with_error(reply, JOB_NOT_FOUND,
                         "There is no job %.*s. A job is kept for %" PRId64 " s after its end.",
                         MAX_QUOTED, id, settings->ttl_ms / 1000);
        break;
    case STORE_CONFLICT:
        reply_with_error(reply, IDEMPOTENCY_CONFLICT,
                         "This Idempotency-Key was used for another request. Send that request "
                         "again byte for byte, or choose a new key.");
        break;
    case STORE_AT_CAP:
        reply_with_error(reply, STORE_FULL,
                         "The job store is full: it keeps at most %" PRId64 " jobs and %" PRId64
                         " MiB, of which a quarter is for results. A job makes room %" PRId64
                         " s after its end, or when it is purged.",
                         settings->max_jobs, settings->max_job_bytes >> 20,
                         settings->ttl_ms / 1000);
        break;
    case STORE_SHARE_USED:
        reply_with_error(reply, TOO_MANY_REQUESTS,
                         "This job would take its API key past its share of the job store, which "
                         "is half of the room that "
                         "other keys leave. A job makes room %" PRId64
                         " s after its end, or at once by DELETE /v1/jobs/{id}?purge=true.",
                         settings->ttl_ms / 1000);
        break;
    case STORE_TOO_LARGE:
        reply_with_error(reply, BODY_TOO_LARGE,
                         "The request is too large for the job store, which takes 500 MiB in Redis "
                         "and 950 MiB in SQLite. Split it into several jobs.");
        break;
    case STORE_NO_SPACE:
        reply_with_error(reply, STORE_FULL, "The job store has no space: %s.", why);
        break;
    case STORE_OVERLOADED:
        reply_with_error(reply, OVERLOADED,
                         "The server has too many requests waiting for the job store, or no memory "
                         "to spare. Try again shortly.");
        break;
    default:
        reply_with_error(reply, STORE_UNAVAILABLE,
                         "The job store is unavailable: %s. Requests that are not jobs still work.",
                         why);
    }
}

void finish_json_reply(job_service *service, store_status status, const char *id,
                       api_reply *reply) {
    reply->status = 200;
    reply->content_type = JSON_TYPE;
    put_char(&reply->body, '\n');
    if (status != STORE_OK) {
        reply_with_store_failure(service, status, id, reply);
    } else if (reply->body.failed) {
        reply_with_problem(reply, &OUT_OF_MEMORY);
    }
}
