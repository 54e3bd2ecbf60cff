#include "jobs/job_report.h"

#include <inttypes.h>

#include "api/fields.h"
#include "jobs/job_service.h"
#include "json/writer.h"

store_status look_up_job(jobs *j, const char *id, job_record *record) {
    return is_digest(id) ? STORE_CALL(j->store, look, id, record) : STORE_MISSING;
}

/* A job that is cancelled runs on until its runners have stored their best so far. */
bool is_over(const job_record *record) {
    return record->ending != NOT_ENDED &&
           (record->ending != ENDED_CANCELLED || record->leased_chunks == 0);
}

const char *state_of(const job_record *record) {
    if (!is_over(record)) {
        return record->leased_chunks + record->finished_chunks > 0 ? "running" : "queued";
    }
    return record->ending == ENDED_DONE        ? "done"
           : record->ending == ENDED_CANCELLED ? "cancelled"
                                               : "failed";
}

void write_progress(buffer *out, const job_record *record) {
    const job_progress *progress = &record->progress;
    progress->cost < 0 ? json_add_raw(out, "cost", "null")
                       : json_add_number(out, "cost", progress->cost);
    json_add_number(out, "lower_bound", progress->lower_bound);
    json_add_int(out, "expanded", progress->expanded);
    json_add_int(out, "items_done", progress->items_done);
    json_add_int(out, "items", record->items);
}

typedef struct {
    jobs *jobs;
    const job_record *record;
    job_request order; /* opened when it is first needed */
    buffer *out;
    api_reply unstarted; /* of the last chunk that had no result */
} gathering;

/* A chunk that a cancel came before has no result in the store. It gets the one that its request
 * gives when it is cancelled at once. */
static store_status answer_unstarted(gathering *g, int64_t chunk) {
    job_request *o = &g->order;
    store_status status =
        o->request.service ? STORE_OK
                           : job_request_open(o, g->jobs->store, &g->jobs->service, &g->unstarted);
    if (status == STORE_OK && g->unstarted.status < 400) {
        o->request.interrupted = CANCELLED;
        chunk_work work = {.chunk = chunk, .chunks = g->record->chunks};
        worker_context w = {.pool = g->jobs->setup.pool,
                            .memory = g->jobs->setup.memory,
                            .request = &o->request,
                            .budget = o->budget};
        if (!o->execution.format) {
            pz_budget_cancel(o->budget);
        }
        g->unstarted.body.size = 0;
        answer_chunk(o, &w, &work, &g->unstarted);
        put_bytes(g->out, g->unstarted.body.bytes, g->unstarted.body.size);
    }
    return status;
}

static store_status gather(gathering *g) {
    store_status status = STORE_OK;
    for (int64_t chunk = 0;
         chunk < g->record->chunks && status == STORE_OK && g->unstarted.status < 400; chunk++) {
        status =
            STORE_CALL(g->jobs->store, read, g->order.job.text, result_part(chunk).text, g->out);
        if (status == STORE_MISSING && g->record->ending == ENDED_CANCELLED) {
            status = answer_unstarted(g, chunk);
        }
    }
    return status;
}

/* A cancelled job whose request can't be read any more, say for its map is gone, has no result. */
static store_status write_result(jobs *j, pz_budget *budget, const char *id,
                                 const job_record *record, buffer *out) {
    gathering g = {.jobs = j,
                   .record = record,
                   .order = {.budget = budget},
                   .out = out,
                   .unstarted = {.body = {.budget = budget}}};
    memcpy(g.order.job.text, id, DIGEST_SIZE);
    size_t before = out->size;
    if (record->finished_chunks == record->chunks) {
        buffer_resize(out, before + (size_t)record->bytes); /* which has room for what follows */
    }
    json_add_key(out, "result");
    store_status status = gather(&g);
    job_request_close(&g.order);
    if (g.unstarted.status >= 400) {
        out->size = before;
        out->failed = out->failed || g.unstarted.status >= 500 ||
                      pz_budget_stopped_by(budget) != PZ_NOT_STOPPED;
    }
    return status;
}

store_status write_job(jobs *j, pz_budget *budget, const char *id, const job_record *record,
                       bool with_result, buffer *out) {
    put_char(out, '{');
    json_add_string(out, "id", id);
    json_add_string(out, "state", state_of(record));
    json_add_raw(out, "progress", "{");
    write_progress(out, record);
    put_char(out, '}');
    store_status status = STORE_OK;
    if (record->ending == ENDED_FAILED) {
        json_add_key(out, "error");
        status = STORE_CALL(j->store, read, id, ERROR_PART, out);
    } else if (is_over(record) && with_result) {
        status = write_result(j, budget, id, record, out);
    }
    put_char(out, '}');
    return status;
}

void reply_with_job_trouble(jobs *j, store_status status, const char *id, api_reply *reply) {
    if (status == STORE_MISSING) {
        reply_with_error(reply, JOB_NOT_FOUND,
                         "There is no job %.*s. A job is kept for %" PRId64 " s after its end.",
                         MAX_QUOTED, id, j->setup.store.ttl_ms / 1000);
    } else if (status == STORE_CONFLICT) {
        reply_with_error(reply, IDEMPOTENCY_CONFLICT,
                         "This Idempotency-Key was used for another request. Send that request "
                         "again byte for byte, or choose a new key.");
    } else {
        reply_with_store_trouble(j->store, status, reply);
    }
}
