/* The Redis driver. The operations themselves are in jobs.lua and objects.lua; each function here
 * sends one's arguments and reads its values back. */
#include <stdio.h>

#include "store/redis/connection.h"

/* Redis refuses a string of over 512 MiB, and closes the connection that sent it. */
#define MAX_VALUE_BYTES ((size_t)500 << 20)

enum { VALUES_IN_A_RECORD = 17 };

/* Groups of arguments that several operations take. */
#define LEASE(held) STRING((held)->job.id.text), INTEGER((held)->chunk), STRING((held)->token.text)
#define PROGRESS(p)                                                                                \
    REAL((p)->cost), REAL((p)->lower_bound), INTEGER((p)->expanded), INTEGER((p)->items_done)
#define BYTE_LIMITS(c)                                                                             \
    INTEGER((c)->settings->max_job_bytes), INTEGER((c)->settings->max_bytes_of_one_job)

static int64_t integer_value(const store_connection *c, size_t index) {
    return (int64_t)number_value(c, index);
}

static void copy_value(const store_connection *c, size_t index, char *to, size_t size) {
    (void)snprintf(to, size, "%s", text_value(c, index).bytes);
}

static job_progress read_progress(const store_connection *c, size_t first) {
    return (job_progress){.cost = number_value(c, first),
                          .lower_bound = number_value(c, first + 1),
                          .expanded = integer_value(c, first + 2),
                          .items_done = integer_value(c, first + 3)};
}

/* Reads what append_record in jobs.lua has written. */
static void read_record(const store_connection *c, size_t first, job_record *record) {
    *record = (job_record){.sequence = integer_value(c, first + 4),
                           .created_ms = integer_value(c, first + 5),
                           .expires_ms = integer_value(c, first + 15),
                           .state = (job_state)integer_value(c, first + 6),
                           .is_cancelled = integer_value(c, first + 7) != 0,
                           .items = integer_value(c, first + 8),
                           .chunks = integer_value(c, first + 9),
                           .bytes = integer_value(c, first + 10),
                           .progress = read_progress(c, first + 11)};
    copy_value(c, first, record->id.text, sizeof record->id.text);
    copy_value(c, first + 1, record->origin.client, STORE_LABEL_SIZE);
    copy_value(c, first + 2, record->origin.route, STORE_LABEL_SIZE);
    copy_value(c, first + 3, record->origin.request_id, STORE_LABEL_SIZE);
    copy_value(c, first + 16, record->events_token.text, sizeof record->events_token.text);
}

/* Appends the reply's first value to `out`, and frees the reply at once, since it may be large. */
static void take_bytes(store_connection *c, buffer *out) {
    pz_text bytes = text_value(c, 0);
    put_bytes(out, bytes.bytes, bytes.size);
    free_reply(c);
}

static store_status expire_and_count(store_connection *c, store_totals *totals) {
    store_status status = run_operation(c, "expire_and_count", NULL, 0);
    *totals = (store_totals){integer_value(c, 0), integer_value(c, 1), integer_value(c, 2),
                             integer_value(c, 3)};
    if (text_value(c, 4).size > 0) {
        log_note(c->settings->log,
                 "Redis has lost the key %s and perhaps others; the job store was rebuilt from "
                 "what is left",
                 text_value(c, 4).bytes);
    }
    return status;
}

static store_status check_writable(store_connection *c) {
    return run_operation(c, "check_writable", NULL, 0);
}

static store_status add_job(store_connection *c, new_job *job) {
    const job_origin *origin = &job->origin;
    pz_text objects = {(const char *)job->objects, job->object_count * sizeof(digest)};
    store_status status = RUN(
        c, "add_job", STRING(job->id.text), STRING(job->key.text), STRING(job->fingerprint.text),
        STRING(origin->client), STRING(origin->route), STRING(origin->request_id),
        INTEGER(job->items), INTEGER(job->chunks), INTEGER(overhead_of(job)),
        INTEGER(job->max_queued_jobs), INTEGER(job->max_running_chunks),
        INTEGER(c->settings->max_jobs), INTEGER(max_bytes_for_new_jobs(c->settings)), job->head,
        job->body, STRING(job->events_token.text), objects);
    if (status == STORE_OK) {
        copy_value(c, 0, job->id.text, sizeof job->id.text);
    } else if (status == STORE_AT_CAP || status == STORE_SHARE_USED) {
        job->room_in_ms = integer_value(c, 0);
    }
    return status;
}

static store_status get_job(store_connection *c, const char *id, job_record *record) {
    store_status status = RUN(c, "get_job", STRING(id));
    read_record(c, 0, record);
    return status;
}

static store_status list_jobs(store_connection *c, const job_filter *filter, job_record *records,
                              int64_t *count) {
    store_status status = RUN(c, "list_jobs", STRING(filter->client), INTEGER(filter->state),
                              INTEGER(filter->before), INTEGER(filter->limit));
    int64_t in_reply = (int64_t)(value_count(c) / VALUES_IN_A_RECORD);
    for (*count = 0; *count < in_reply && *count < filter->limit; (*count)++) {
        read_record(c, (size_t)*count * VALUES_IN_A_RECORD, &records[*count]);
    }
    return status;
}

static store_status read_part(store_connection *c, const char *id, const char *name, buffer *out) {
    store_status status = RUN(c, "read_part", STRING(id), STRING(name));
    take_bytes(c, out);
    return status;
}

static store_status cancel_job(store_connection *c, const char *id) {
    return RUN(c, "cancel_job", STRING(id));
}

static store_status purge_job(store_connection *c, const char *id) {
    return RUN(c, "purge_job", STRING(id));
}

static store_status claim_chunk(store_connection *c, const claim_request *request, lease *claimed) {
    store_status status = RUN(c, "claim_chunk", STRING(request->token.text),
                              INTEGER(request->of_cancelled), INTEGER(request->of_idle_keys));
    *claimed = (lease){.token = request->token,
                       .chunk = integer_value(c, 0),
                       .round = integer_value(c, 1),
                       .tries = integer_value(c, 2),
                       .job_age_ms = integer_value(c, 3),
                       .is_first = integer_value(c, 4) != 0,
                       .is_takeover = integer_value(c, 5) != 0,
                       .client_max_running = integer_value(c, 6),
                       .progress = read_progress(c, 7)};
    read_record(c, 11, &claimed->job);
    return status;
}

static store_status renew_lease(store_connection *c, const lease *held,
                                const job_progress *progress) {
    return RUN(c, "renew_lease", LEASE(held), PROGRESS(progress));
}

static store_status save_checkpoint(store_connection *c, const lease *held,
                                    const job_progress *progress, pz_text checkpoint) {
    return RUN(c, "save_checkpoint", LEASE(held), PROGRESS(progress), BYTE_LIMITS(c),
               STRING(name_of_part(CHECKPOINT_PART, held->chunk).text), checkpoint);
}

static store_status requeue_chunk(store_connection *c, const lease *held, int64_t round) {
    return RUN(c, "requeue_chunk", LEASE(held), INTEGER(round));
}

static store_status finish_chunk(store_connection *c, const lease *held,
                                 const job_progress *progress, pz_text result, job_state *state) {
    store_status status = RUN(c, "finish_chunk", LEASE(held), PROGRESS(progress), BYTE_LIMITS(c),
                              STRING(name_of_part(RESULT_PART, held->chunk).text), result);
    *state = (job_state)integer_value(c, 0);
    return status;
}

static store_status fail_job(store_connection *c, const lease *held, pz_text error) {
    return RUN(c, "fail_job", LEASE(held), error);
}

static store_status put_object(store_connection *c, const char *key, const char *client,
                               const pz_text texts[2]) {
    return RUN(c, "put_object", STRING(key), STRING(client), INTEGER(OBJECT_OVERHEAD),
               INTEGER(c->settings->max_object_bytes), texts[0], texts[1]);
}

static store_status hold_object(store_connection *c, const char *key, const char *client) {
    return RUN(c, "hold_object", STRING(key), STRING(client));
}

static store_status touch_object(store_connection *c, const char *key, const char *client,
                                 bool is_for_job) {
    return RUN(c, "touch_object", STRING(key), STRING(client), INTEGER(is_for_job));
}

static store_status get_object(store_connection *c, const char *key, buffer *out) {
    store_status status = RUN(c, "get_object", STRING(key));
    take_bytes(c, out);
    return status;
}

static store_status release_object(store_connection *c, const char *key, const char *client) {
    return RUN(c, "release_object", STRING(key), STRING(client));
}

const store_driver REDIS_DRIVER = {.max_value_bytes = MAX_VALUE_BYTES,
                                   .open = open_redis,
                                   .close = close_redis,
                                   .expire_and_count = expire_and_count,
                                   .check_writable = check_writable,
                                   .add_job = add_job,
                                   .get_job = get_job,
                                   .list_jobs = list_jobs,
                                   .read_part = read_part,
                                   .cancel_job = cancel_job,
                                   .purge_job = purge_job,
                                   .claim_chunk = claim_chunk,
                                   .renew_lease = renew_lease,
                                   .save_checkpoint = save_checkpoint,
                                   .requeue_chunk = requeue_chunk,
                                   .finish_chunk = finish_chunk,
                                   .fail_job = fail_job,
                                   .put_object = put_object,
                                   .hold_object = hold_object,
                                   .touch_object = touch_object,
                                   .get_object = get_object,
                                   .release_object = release_object};
