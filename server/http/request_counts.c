/* Keeps the counts in small arrays that are searched linearly, and writes them out. */
#include "http/request_counts.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>

#include "app/api_keys.h"

#define REQUESTS "puzzled_requests_total"
#define DURATION "puzzled_request_duration_seconds"
#define KEY_REQUESTS "puzzled_key_requests_total"
#define KEY_CPU "puzzled_key_cpu_seconds_total"

static const double BUCKET_SECONDS[] = {0.0001, 0.00025, 0.001, 0.0025, 0.01, 0.025, 0.1,
                                        0.25,   1,       2.5,   10,     25,   60};
enum {
    BUCKETS = sizeof BUCKET_SECONDS / sizeof *BUCKET_SECONDS,
    MAX_ROUTES = 128,
    MAX_OUTCOMES = 32 /* for one route */
};

typedef struct {
    int status;
    const char *outcome;
    uint64_t requests;
} outcome_counts;

typedef struct {
    route_label label;
    uint64_t in_bucket[BUCKETS + 1]; /* not cumulative; the last is for longer requests */
    double seconds;
    size_t outcome_count;
    outcome_counts outcomes[MAX_OUTCOMES];
} route_counts;

typedef struct {
    char name[MAX_KEY_NAME + 1];
    uint64_t requests;
    int64_t cpu_ns;
} key_counts;

struct request_counts {
    pthread_mutex_t keys_lock;
    buffer keys; /* of key_counts; its budget also holds this struct */
    size_t route_count;
    route_counts routes[MAX_ROUTES];
};

request_counts *request_counts_new(void) {
    pz_budget *budget = pz_budget_new();
    request_counts *counts = budget ? pz_budget_resize(budget, NULL, sizeof *counts) : NULL;
    if (!counts) {
        pz_budget_free(budget);
        return NULL;
    }
    counts->keys = (buffer){.budget = budget};
    pthread_mutex_init(&counts->keys_lock, NULL);
    counts->route_count = 0;
    return counts;
}

void request_counts_free(request_counts *counts) {
    if (counts) {
        pz_budget_free(counts->keys.budget);
    }
}

/* Each counts_of function finds an entry or adds it. It returns NULL if there is no room. */

static route_counts *counts_of_route(request_counts *counts, route_label label) {
    for (route_counts *r = counts->routes; r < counts->routes + counts->route_count; r++) {
        if (r->label.puzzle == label.puzzle && strcmp(r->label.name, label.name) == 0) {
            return r;
        }
    }
    if (counts->route_count == MAX_ROUTES) {
        return NULL;
    }
    counts->routes[counts->route_count] = (route_counts){.label = label};
    return &counts->routes[counts->route_count++];
}

static outcome_counts *counts_of_outcome(route_counts *r, int status, const char *outcome) {
    for (outcome_counts *o = r->outcomes; o < r->outcomes + r->outcome_count; o++) {
        if (o->status == status && strcmp(o->outcome, outcome) == 0) {
            return o;
        }
    }
    if (r->outcome_count == MAX_OUTCOMES) {
        return NULL;
    }
    r->outcomes[r->outcome_count] = (outcome_counts){status, outcome, 0};
    return &r->outcomes[r->outcome_count++];
}

static key_counts *key_at(const request_counts *counts, size_t index) {
    return (key_counts *)(void *)counts->keys.bytes + index;
}

static size_t key_count(const request_counts *counts) {
    return counts->keys.size / sizeof(key_counts);
}

static key_counts *counts_of_key(request_counts *counts, const char *name) {
    size_t known = key_count(counts);
    for (size_t i = 0; i < known; i++) {
        if (strcmp(key_at(counts, i)->name, name) == 0) {
            return key_at(counts, i);
        }
    }
    key_counts added = {0};
    (void)snprintf(added.name, sizeof added.name, "%s", name);
    put_bytes(&counts->keys, (const char *)&added, sizeof added);
    return counts->keys.failed ? NULL : key_at(counts, known);
}

static void count_in_route(route_counts *r, const request_record *request) {
    const char *outcome = request->outcome ? request->outcome : "ok";
    outcome_counts *o =
        counts_of_outcome(r, request->status, request->status ? outcome : "client_left");
    if (o) {
        o->requests++;
    }
    double seconds = (double)request->duration_ns / 1e9;
    size_t bucket = 0;
    while (bucket < BUCKETS && seconds > BUCKET_SECONDS[bucket]) {
        bucket++;
    }
    r->in_bucket[bucket]++;
    r->seconds += seconds;
}

static void count_for_key(request_counts *counts, const char *name, uint64_t requests,
                          int64_t cpu_ns) {
    pthread_mutex_lock(&counts->keys_lock);
    key_counts *key = counts_of_key(counts, name);
    if (key) {
        key->requests += requests;
        key->cpu_ns += cpu_ns;
    }
    pthread_mutex_unlock(&counts->keys_lock);
}

void count_request(request_counts *counts, route_label route, const request_record *request) {
    route_counts *r = counts_of_route(counts, route);
    if (r) {
        count_in_route(r, request);
    }
    if (request->key_name) {
        count_for_key(counts, request->key_name, 1, request->cpu_ns);
    }
}

void count_key_cpu(request_counts *counts, const char *key_name, int64_t cpu_ns) {
    count_for_key(counts, key_name, 0, cpu_ns);
}

void describe_metric(buffer *out, const char *name, const char *type, const char *help) {
    put_format(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

/* Writes a metric's name and its route label, and leaves the braces open for further labels. */
static void begin_sample(buffer *out, const char *name, const route_label *label) {
    put_format(out, "%s{route=\"%s%s%s%s\"", name, label->prefix,
               label->puzzle ? label->puzzle : "", label->puzzle ? "/" : "", label->name);
}

static void write_outcomes(buffer *out, const route_counts *r) {
    for (const outcome_counts *o = r->outcomes; o < r->outcomes + r->outcome_count; o++) {
        begin_sample(out, REQUESTS, &r->label);
        put_format(out, ",status=\"%d\",outcome=\"%s\"} %" PRIu64 "\n", o->status, o->outcome,
                   o->requests);
    }
}

static void write_histogram(buffer *out, const route_counts *r) {
    uint64_t so_far = 0;
    for (size_t i = 0; i <= BUCKETS; i++) {
        so_far += r->in_bucket[i];
        begin_sample(out, DURATION "_bucket", &r->label);
        if (i < BUCKETS) {
            put_format(out, ",le=\"%g\"} %" PRIu64 "\n", BUCKET_SECONDS[i], so_far);
        } else {
            put_format(out, ",le=\"+Inf\"} %" PRIu64 "\n", so_far);
        }
    }
    begin_sample(out, DURATION "_sum", &r->label);
    put_format(out, "} %.6f\n", r->seconds);
    begin_sample(out, DURATION "_count", &r->label);
    put_format(out, "} %" PRIu64 "\n", so_far);
}

void write_key_counts(buffer *out, request_counts *counts) {
    pthread_mutex_lock(&counts->keys_lock);
    describe_metric(out, KEY_REQUESTS, "counter", "Requests, by the name of their API key.");
    for (size_t i = 0; i < key_count(counts); i++) {
        const key_counts *key = key_at(counts, i);
        put_format(out, KEY_REQUESTS "{key=\"%s\"} %" PRIu64 "\n", key->name, key->requests);
    }
    describe_metric(out, KEY_CPU, "counter",
                    "The workers' CPU time for a key's requests and jobs.");
    for (size_t i = 0; i < key_count(counts); i++) {
        const key_counts *key = key_at(counts, i);
        put_format(out, KEY_CPU "{key=\"%s\"} %.6f\n", key->name, (double)key->cpu_ns / 1e9);
    }
    pthread_mutex_unlock(&counts->keys_lock);
}

void write_request_counts(buffer *out, const request_counts *counts) {
    describe_metric(out, REQUESTS, "counter", "Requests, by how they ended.");
    for (size_t i = 0; i < counts->route_count; i++) {
        write_outcomes(out, &counts->routes[i]);
    }
    describe_metric(out, DURATION, "histogram",
                    "From a request's headers to its reply's last byte.");
    for (size_t i = 0; i < counts->route_count; i++) {
        write_histogram(out, &counts->routes[i]);
    }
}
