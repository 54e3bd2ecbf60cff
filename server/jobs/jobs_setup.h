/* What the server gives the job service when it starts it: see jobs_start in jobs.h. */
#ifndef JOBS_JOBS_SETUP_H
#define JOBS_JOBS_SETUP_H

#include "base/log.h"
#include "scheduler/pool.h"
#include "store/records.h"

typedef struct {
    store_settings store;
    size_t workers, memory_bytes;
    size_t max_event_streams;
    bool has_api_keys;
    bool may_list_without_keys; /* --list-jobs */
    pool *pool;
    pz_memory_pool *memory;
    logger *log;

    /* Optional: called often, on a runner's thread, while it runs a job that has an API key. */
    void (*on_cpu_used)(void *context, const char *client, int64_t cpu_ns);
    void *cpu_context;
} jobs_setup;

#endif
