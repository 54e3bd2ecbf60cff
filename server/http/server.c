/* Builds the parts of a server from its settings, and takes them down again. */
#include "http/server.h"

#include "api/service_state.h"

#include <stdlib.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <time.h>

#include "scheduler/extra_threads.h"

/* File descriptors that are kept for other things than connections. */
enum { SPARE_FILES = 32 };

/* Raises the limit on open files as far as `wanted` connections need, if the system allows that.
 * Returns how many connections fit. */
static size_t allow_connections(int64_t wanted) {
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    rlim_t needed = (rlim_t)wanted + SURPLUS_CONNECTIONS + SPARE_FILES;
    if (files.rlim_cur < needed) {
        files.rlim_cur = needed < files.rlim_max ? needed : files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
    rlim_t missing = needed > files.rlim_cur ? needed - files.rlim_cur : 0;
    return missing < (rlim_t)wanted ? (size_t)((rlim_t)wanted - missing) : 1;
}

static size_t bytes_in(int64_t mebibytes) {
    return (uint64_t)mebibytes < SIZE_MAX >> 20 ? (size_t)mebibytes << 20 : SIZE_MAX;
}

/* Request ids count up from a random number, so that those of two replicas differ. */
static uint64_t first_request_id(void) {
    uint64_t id = 0;
    return getrandom(&id, sizeof id, GRND_NONBLOCK) < 0 ? (uint64_t)pz_now_ns() : id;
}

static bool start_service(server *s) {
    const settings *set = s->settings;
    s->service = (api_service){.levels_dir = set->levels_dir,
                               .max_time_ms = set->max_time_ms,
                               .max_job_time_ms = set->max_job_time_ms,
                               .max_body_bytes = bytes_in(set->max_body_mb),
                               .default_threads = (int)set->threads,
                               .puzzle_cache_bytes = bytes_in(set->map_cache_mb),
                               .result_cache_bytes = bytes_in(set->result_cache_mb),
                               .memory = s->memory,
                               .background = background_runner_on(s->pool)};
    return api_service_start(&s->service);
}

bool open_server(server *s, const settings *set, secrets *from_files) {
    api_init();
    pz_budget *budget = pz_budget_new();
    *s = (server){.settings = set,
                  .secrets = from_files,
                  .pool = pool_new((size_t)set->workers, (size_t)set->queue),
                  .memory = pz_memory_pool_new(bytes_in(set->memory_mb)),
                  .log = log_open(set->log),
                  .updates = open_update_queue(),
                  .connections = {.limit = allow_connections(set->max_connections),
                                  .timeout_ns = set->client_timeout_ms * NS_PER_MS},
                  .next_request_id = first_request_id(),
                  .budget = budget,
                  .compressed_files = {.budget = budget},
                  .header_value = {.budget = budget},
                  .counts = request_counts_new(),
                  .start_time = time(NULL)};
    bool has_parts =
        s->pool && s->memory && s->log && s->updates.event_fd >= 0 && s->budget && s->counts;
    return has_parts && start_service(s);
}

static void count_job_cpu(void *counts, const char *client, int64_t cpu_ns) {
    count_key_cpu(counts, key_label(client), cpu_ns);
}

bool start_jobs(server *s) {
    const settings *set = s->settings;
    jobs_setup setup = {.store = {.address = set->store,
                                  .password = s->secrets->store_password,
                                  .lease_ms = set->lease_ms,
                                  .ttl_ms = set->job_ttl_s * 1000,
                                  .max_jobs = set->max_jobs,
                                  .max_job_bytes = set->max_jobs_mb << 20,
                                  .max_object_bytes = set->stored_maps_mb << 20},
                        .workers = (size_t)set->workers,
                        .max_event_streams = (size_t)set->max_event_streams,
                        .has_api_keys = s->secrets->api_keys.count > 0,
                        .may_list_without_keys = set->list_jobs,
                        .on_cpu_used = count_job_cpu,
                        .cpu_context = s->counts,
                        .memory_bytes = bytes_in(set->memory_mb),
                        .pool = s->pool,
                        .memory = s->memory,
                        .log = s->log};
    s->jobs = jobs_start(&setup, &s->service);
    return s->jobs != NULL;
}

void close_server(server *s) {
    jobs_free(s->jobs);
    pool_free(s->pool);
    api_service_stop(&s->service);
    while (s->spare_count > 0) {
        free(s->spare_exchanges[--s->spare_count]);
    }
    request_counts_free(s->counts);
    pz_budget_free(s->budget);
    pz_memory_pool_free(s->memory);
    if (s->log) {
        log_close(s->log);
    }
}
