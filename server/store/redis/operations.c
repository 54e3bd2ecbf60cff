/* Carries the store's operations to operations.lua, and their values back. */
#include <inttypes.h>

#include "store/redis/connection.h"

#define LEASE(l) WORD((l)->job.text), NUMBER((l)->chunk), WORD((l)->token.text)

static int64_t int_at(const store_link *link, size_t place) {
    return (int64_t)number_at(link, place);
}

static digest digest_at(const store_link *link, size_t place) {
    digest found;
    (void)snprintf(found.text, sizeof found.text, "%s", text_at(link, place).bytes);
    return found;
}

typedef struct {
    char text[100];
} progress_line;

static progress_line line_of(const job_progress *p) {
    progress_line line;
    (void)snprintf(line.text, sizeof line.text, "%.17g %.17g %" PRId64 " %" PRId64, p->cost,
                   p->lower_bound, p->expanded, p->items_done);
    return line;
}

static store_status take_bytes(store_link *link, store_status status, buffer *out) {
    pz_text bytes = text_at(link, 0);
    put_bytes(out, bytes.bytes, bytes.size);
    drop_values(link);
    return status;
}

static store_status add(store_link *link, new_job *job) {
    store_status status = RUN(link, "add", WORD(job->id.text), WORD(job->key.text),
                              WORD(job->fingerprint.text), NUMBER(job->items), NUMBER(job->chunks),
                              NUMBER(job->overhead), NUMBER(link->settings->max_jobs),
                              NUMBER(bytes_for_new_jobs(link->settings)), job->head, job->body);
    job->id = digest_at(link, 0);
    return status;
}

static store_status claim(store_link *link, lease *l) {
    store_status status = RUN(link, "claim", WORD(l->token.text), NUMBER(grace_ms(link->settings)));
    *l = (lease){.token = l->token,
                 .job = digest_at(link, 0),
                 .chunk = int_at(link, 1),
                 .chunks = int_at(link, 2),
                 .tries = int_at(link, 3),
                 .job_age_ms = int_at(link, 4)};
    return status;
}

static store_status renew(store_link *link, const lease *l, const job_progress *progress) {
    return RUN(link, "renew", LEASE(l), WORD(line_of(progress).text));
}

static store_status hand_back(store_link *link, const lease *l) {
    return RUN(link, "hand_back", LEASE(l));
}

static store_status finish(store_link *link, const lease *l, const job_progress *progress,
                           pz_text result) {
    return RUN(link, "finish", LEASE(l), WORD(line_of(progress).text),
               NUMBER(link->settings->max_job_bytes), NUMBER(link->settings->max_bytes_of_one_job),
               WORD(result_part(l->chunk).text), result);
}

static store_status end(store_link *link, const char *id, job_ending ending, pz_text error) {
    return RUN(link, "end", WORD(id), NUMBER(ending), error);
}

static store_status look(store_link *link, const char *id, job_record *record) {
    store_status status = RUN(link, "look", WORD(id));
    *record = (job_record){.ending = (job_ending)int_at(link, 0),
                           .items = int_at(link, 1),
                           .chunks = int_at(link, 2),
                           .finished_chunks = int_at(link, 3),
                           .leased_chunks = int_at(link, 4),
                           .bytes = int_at(link, 9),
                           .progress = {.cost = number_at(link, 5),
                                        .lower_bound = number_at(link, 6),
                                        .expanded = int_at(link, 7),
                                        .items_done = int_at(link, 8)}};
    return status;
}

static store_status read_part(store_link *link, const char *id, const char *part, buffer *out) {
    return take_bytes(link, RUN(link, "read", WORD(id), WORD(part)), out);
}

static store_status tidy(store_link *link, store_totals *totals) {
    store_status status = run_operation(link, "tidy", NULL, 0);
    *totals = (store_totals){int_at(link, 0), int_at(link, 1), int_at(link, 2)};
    return status;
}

static store_status put_map(store_link *link, const char *id, const pz_text texts[2]) {
    return RUN(link, "put_map", WORD(id), NUMBER(MAP_OVERHEAD),
               NUMBER(link->settings->max_map_bytes), texts[0], texts[1]);
}

static store_status get_map(store_link *link, const char *id, buffer *out) {
    return take_bytes(link, RUN(link, "get_map", WORD(id)), out);
}

static store_status touch_map(store_link *link, const char *id) {
    return RUN(link, "touch_map", WORD(id));
}

static store_status drop_map(store_link *link, const char *id) {
    return RUN(link, "drop_map", WORD(id));
}

const back_end REDIS_BACK_END = {.open = open_redis,
                                 .close = close_redis,
                                 .add = add,
                                 .claim = claim,
                                 .renew = renew,
                                 .hand_back = hand_back,
                                 .finish = finish,
                                 .end = end,
                                 .look = look,
                                 .read = read_part,
                                 .tidy = tidy,
                                 .put_map = put_map,
                                 .get_map = get_map,
                                 .touch_map = touch_map,
                                 .drop_map = drop_map};
