/* Every label is a literal of the program's, never a user's text, so the series are bounded. */
#include "http/metrics.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

#include "api/puzzle.h"
#include "base/machine.h"

static const double BUCKET_SECONDS[] = {0.0001, 0.00025, 0.001, 0.0025, 0.01, 0.025, 0.1,
                                        0.25,   1,       2.5,   10,     25,   60};
enum { BUCKETS = sizeof BUCKET_SECONDS / sizeof *BUCKET_SECONDS, MAX_ROUTES = 80, MAX_ENDS = 32 };

typedef struct {
    int status;
    const char *outcome;
    uint64_t count;
} end_count;

typedef struct {
    const char *prefix, *puzzle, *name; /* the parts of its path */
} route_label;

typedef struct {
    route_label label;
    uint64_t in_bucket[BUCKETS + 1];
    double seconds;
    size_t end_count;
    end_count ends[MAX_ENDS];
} route_counts;

struct metrics {
    time_t started;
    size_t route_count;
    route_counts routes[MAX_ROUTES];
};

metrics *metrics_new(void) {
    metrics *m = calloc(1, sizeof *m);
    if (m) {
        m->started = time(NULL);
    }
    return m;
}

static route_label label_of(const exchange *x) {
    const api_route *route = &x->task.request.route;
    return route->operation ? (route_label){"/v1/", route->puzzle ? route->puzzle->name : NULL,
                                            route->operation->name}
                            : (route_label){"", NULL, x->page ? x->page : "other"};
}

static route_counts *counts_for(metrics *m, route_label label) {
    route_counts *r = m->routes;
    while (r < m->routes + m->route_count &&
           (r->label.puzzle != label.puzzle || strcmp(r->label.name, label.name) != 0)) {
        r++;
    }
    if (r == m->routes + m->route_count && m->route_count < MAX_ROUTES) {
        m->routes[m->route_count++].label = label;
    }
    return r < m->routes + MAX_ROUTES ? r : NULL;
}

static void count_end(route_counts *r, int status, const char *outcome) {
    end_count *end = r->ends;
    while (end < r->ends + r->end_count &&
           (end->status != status || strcmp(end->outcome, outcome) != 0)) {
        end++;
    }
    if (end == r->ends + r->end_count && r->end_count < MAX_ENDS) {
        r->ends[r->end_count++] = (end_count){status, outcome, 0};
    }
    if (end < r->ends + MAX_ENDS) {
        end->count++;
    }
}

void count_request(metrics *m, const exchange *x, int64_t duration_ns) {
    route_counts *r = counts_for(m, label_of(x));
    if (!r) {
        return;
    }
    const char *outcome = x->task.reply.outcome ? x->task.reply.outcome : "ok";
    count_end(r, x->sent_status, x->sent_status ? outcome : "client_left");
    double seconds = (double)duration_ns / 1e9;
    size_t bucket = 0;
    while (bucket < BUCKETS && seconds > BUCKET_SECONDS[bucket]) {
        bucket++;
    }
    r->in_bucket[bucket]++;
    r->seconds += seconds;
}

static void describe(buffer *out, const char *name, const char *type, const char *help) {
    put_format(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

/* Leaves the braces open, for further labels. */
static void begin_sample(buffer *out, const char *name, const route_label *label) {
    put_format(out, "%s{route=\"%s%s%s%s\"", name, label->prefix,
               label->puzzle ? label->puzzle : "", label->puzzle ? "/" : "", label->name);
}

static void write_counters(buffer *out, const metrics *m) {
    describe(out, "puzzled_requests_total", "counter", "Requests, by how they ended.");
    for (const route_counts *r = m->routes; r < m->routes + m->route_count; r++) {
        for (const end_count *end = r->ends; end < r->ends + r->end_count; end++) {
            begin_sample(out, "puzzled_requests_total", &r->label);
            put_format(out, ",status=\"%d\",outcome=\"%s\"} %" PRIu64 "\n", end->status,
                       end->outcome, end->count);
        }
    }
}

#define DURATION "puzzled_request_duration_seconds"

static void write_histogram(buffer *out, const route_counts *r) {
    uint64_t count = 0;
    for (size_t i = 0; i <= BUCKETS; i++) {
        count += r->in_bucket[i];
        begin_sample(out, DURATION "_bucket", &r->label);
        i < BUCKETS ? put_format(out, ",le=\"%g\"", BUCKET_SECONDS[i]) : put(out, ",le=\"+Inf\"");
        put_format(out, "} %" PRIu64 "\n", count);
    }
    begin_sample(out, DURATION "_sum", &r->label);
    put_format(out, "} %.6f\n", r->seconds);
    begin_sample(out, DURATION "_count", &r->label);
    put_format(out, "} %" PRIu64 "\n", count);
}

static void write_gauge(buffer *out, const char *name, const char *help, uint64_t value) {
    describe(out, name, "gauge", help);
    put_format(out, "%s %" PRIu64 "\n", name, value);
}

static void write_load(buffer *out, const server *s) {
    slot_load load = slots_load(pool_slots(s->pool));
    write_gauge(out, "puzzled_workers", "Long searches that may run at once.",
                (uint64_t)s->settings->workers);
    write_gauge(out, "puzzled_workers_busy", "Workers that direct requests hold.", load.busy);
    write_gauge(out, "puzzled_queue_depth", "Long searches that wait for a worker.", load.waiting);
    write_gauge(out, "puzzled_connections", "Open connections.", s->client_count);
    write_gauge(out, "puzzled_memory_limit_bytes", "The size of the memory pool.",
                (uint64_t)s->settings->memory_mb << 20);
    write_gauge(out, "puzzled_memory_used_bytes", "What is held of the memory pool.",
                pz_memory_pool_used(s->memory));
    write_gauge(out, "puzzled_map_cache_bytes", "What prepared maps hold of that.",
                api_map_cache_bytes(&s->service));
}

static void write_process(buffer *out, const metrics *m) {
    write_gauge(out, "process_resident_memory_bytes", "Resident memory.", resident_bytes());
    write_gauge(out, "process_start_time_seconds", "When it started, in Unix time.",
                (uint64_t)m->started);
    describe(out, "process_cpu_seconds_total", "counter", "User and system CPU time.");
    put_format(out, "process_cpu_seconds_total %.3f\n", (double)clock() / CLOCKS_PER_SEC);
    describe(out, "puzzled_build_info", "gauge", "The version, as a label.");
    put(out, "puzzled_build_info{version=\"" PZ_VERSION "\"} 1\n");
}

static void write_jobs(buffer *out, const server *s) {
    jobs_load load = jobs_load_of(s->jobs);
    write_gauge(out, "puzzled_store_up", "Whether the job store answers.", load.store_is_up);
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

void write_metrics(buffer *out, const server *s) {
    const metrics *m = s->metrics;
    write_counters(out, m);
    describe(out, DURATION, "histogram", "From a request's headers to its reply's last byte.");
    for (size_t i = 0; i < m->route_count; i++) {
        write_histogram(out, &m->routes[i]);
    }
    write_load(out, s);
    write_jobs(out, s);
    write_process(out, m);
}
