/* The three paths that the event loop answers for operators, and what each replies. /metrics is in
 * Prometheus's text format, and docs/operations.md explains each metric. */
#include "http/probes.h"

#include <inttypes.h>
#include <time.h>

#include "api/operations/result_cache.h"
#include "api/service_state.h"
#include "base/machine.h"
#include "http/authorization.h"

#define METRICS_TYPE "text/plain; version=0.0.4; charset=utf-8"

static void write_gauge(buffer *out, const char *name, const char *help, uint64_t value) {
    describe_metric(out, name, "gauge", help);
    put_format(out, "%s %" PRIu64 "\n", name, value);
}

static void write_workers(buffer *out, const server *s) {
    slot_load load = slots_load(pool_slots(s->pool));
    int64_t workers = s->settings->workers;
    describe_metric(out, "puzzled_load", "gauge",
                    "Busy workers and waiting requests, divided by the number of workers.");
    put_format(out, "puzzled_load %g\n", (double)(load.busy + load.waiting) / (double)workers);
    write_gauge(out, "puzzled_workers", "Long searches that may run at once.", (uint64_t)workers);
    write_gauge(out, "puzzled_workers_busy", "Workers that direct requests hold.",
                load.busy - load.busy_in_jobs);
    write_gauge(out, "puzzled_workers_lent", "Idle workers that searches have borrowed.",
                load.lent);
    write_gauge(out, "puzzled_queue_depth", "Long searches that wait for a worker.", load.waiting);
    write_gauge(out, "puzzled_connections", "Open connections.", s->connections.count);
}

static void write_memory(buffer *out, const server *s) {
    write_gauge(out, "puzzled_memory_limit_bytes", "The size of the memory pool.",
                (uint64_t)s->settings->memory_mb << 20);
    write_gauge(out, "puzzled_memory_used_bytes", "What is held of the memory pool.",
                pz_memory_pool_used(s->memory));
    write_gauge(out, "puzzled_map_cache_bytes", "What prepared maps hold of that.",
                api_puzzle_cache_bytes(&s->service));
    write_gauge(out, "puzzled_result_cache_bytes", "What remembered results hold of that.",
                result_cache_bytes(s->service.results));
}

static void write_process(buffer *out, const server *s) {
    write_gauge(out, "process_resident_memory_bytes", "Resident memory.", resident_bytes());
    write_gauge(out, "process_start_time_seconds", "When it started, in Unix time.",
                (uint64_t)s->start_time);
    describe_metric(out, "process_cpu_seconds_total", "counter", "User and system CPU time.");
    put_format(out, "process_cpu_seconds_total %.3f\n", (double)clock() / CLOCKS_PER_SEC);
    describe_metric(out, "puzzled_build_info", "gauge", "The version, as a label.");
    put(out, "puzzled_build_info{version=\"" PZ_VERSION "\"} 1\n");
}

static void write_jobs(buffer *out, const server *s) {
    jobs_load load = jobs_load_of(s->jobs);
    write_gauge(out, "puzzled_store_up", "Whether the job store is open and writable.",
                load.store_is_up);
    write_gauge(out, "puzzled_jobs_running", "Chunks of jobs that this server runs.", load.running);
    if (load.store_is_up) {
        write_gauge(out, "puzzled_jobs_waiting", "Chunks in the store that no server runs.",
                    (uint64_t)load.stored.waiting);
        write_gauge(out, "puzzled_jobs_stored", "Jobs in the store, finished ones too.",
                    (uint64_t)load.stored.jobs);
        write_gauge(out, "puzzled_jobs_stored_bytes", "Their requests and results.",
                    (uint64_t)load.stored.bytes);
    }
}

static void write_metrics(buffer *out, const server *s) {
    write_request_counts(out, s->counts);
    write_workers(out, s);
    write_memory(out, s);
    write_jobs(out, s);
    write_process(out, s);
}

static void answer_health(exchange *x) {
    answer_with(x, JSON_TYPE, pz_text_of("{\"status\":\"ok\"}\n"));
}

static void answer_readiness(exchange *x) {
    if (x->server->phase == SERVING) {
        answer_health(x);
    } else {
        reply_with_error(&x->task.reply, SHUTTING_DOWN, "The server is shutting down.");
    }
}

/* The page is not charged to the memory pool, since it is wanted most when that is full. */
static void answer_metrics(exchange *x) {
    api_reply *reply = &x->task.reply;
    pz_budget_draw_on(reply->body.budget, NULL);
    answer_with(x, METRICS_TYPE, (pz_text){0});
    write_metrics(&reply->body, x->server);
    if (may_see_key_metrics(x)) {
        write_key_counts(&reply->body, x->server->counts);
    }
    if (reply->body.failed) {
        reply_with_problem(reply, &OUT_OF_MEMORY);
    }
}

static const struct {
    const char *path;
    void (*answer)(exchange *x);
} PAGES[] = {
    {"/healthz", answer_health},
    {"/readyz", answer_readiness},
    {"/metrics", answer_metrics},
};

bool answer_probe(exchange *x, const char *path) {
    for (size_t i = 0; i < sizeof PAGES / sizeof *PAGES; i++) {
        if (strcmp(path, PAGES[i].path) == 0) {
            x->page = PAGES[i].path;
            PAGES[i].answer(x);
            return true;
        }
    }
    return false;
}
