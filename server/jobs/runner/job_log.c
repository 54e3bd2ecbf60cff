/* Writes the log's lines about jobs. */
#include "jobs/runner/job_log.h"

/* A field is left out of the line if its text is NULL. */
static const char *unless_empty(const char *text) {
    return *text ? text : NULL;
}

/* A key with no name is stored as "#" and a digest of the key, which must stay out of the log. */
static const char *key_name_of(const job_record *job) {
    return *job->origin.client == '#' ? "unnamed" : unless_empty(job->origin.client);
}

static void log_job(logger *log, const char *message, const job_record *job, log_field first,
                    log_field second) {
    log_field fields[] = {log_text("job", job->id.text),
                          log_text("id", unless_empty(job->origin.request_id)),
                          log_text("path", unless_empty(job->origin.route)),
                          log_text("key", key_name_of(job)),
                          first,
                          second};
    log_event(log, message, fields, sizeof fields / sizeof *fields);
}

void log_claim(logger *log, const lease *claimed) {
    const job_record *job = &claimed->job;
    if (claimed->is_first && !job->is_cancelled) {
        log_job(log, "job started", job, log_number("items", job->items),
                log_number("chunks", job->chunks));
    } else if (claimed->is_takeover) {
        log_job(log, "job taken over", job, log_number("chunk", claimed->chunk),
                log_number("try", claimed->tries));
    }
}

void log_job_end(logger *log, const job_record *job, const char *state, const char *problem) {
    log_job(log, "job ended", job, log_text("state", state), log_text("outcome", problem));
}
