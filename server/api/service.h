/* What all the requests of one process share: the limits, the caches, and pointers to the worker
 * pool, the object store and the job service. The server and the command line each make one at
 * start-up. */
#ifndef API_SERVICE_H
#define API_SERVICE_H

#include "api/request.h"
#include "puzzled/table_cache.h"

typedef struct object_store object_store;
typedef struct result_cache result_cache;
typedef struct job_service job_service;

enum { MAX_PUZZLES = 16 };

/* Work that belongs to no request, such as filling a cache. It must make `poll` the progress
 * callback of each budget that it works under: `poll` blocks while other work has its turn, and
 * returns false when the process is stopping. */
typedef void background_fn(void *context, pz_progress_fn *poll, void *poll_context);

/* The worker pool, as the API sees it. */
typedef struct {
    void *pool;
    /* Starts the work on a thread of its own. False if it can't; the work is then not called. */
    bool (*start)(void *pool, background_fn *work, void *context);

    /* For a request that waits for background work, on its own thread: sleeps without holding a
     * worker slot, and counts that as queueing. False if the request has been interrupted. */
    bool (*pause)(int64_t duration_ns);
} background_runner;

struct api_service {
    /* Set these before api_service_start. */
    int64_t max_time_ms, max_job_time_ms;
    size_t max_body_bytes;
    int default_threads;            /* of a search that can use several; 0 if it is not set */
    size_t puzzle_cache_bytes;      /* the cap on a puzzle's own cache; 0 where it keeps none */
    size_t result_cache_bytes;      /* 0 where results are not kept */
    const char *levels_dir;         /* NULL for the built-in numbered levels */
    pz_memory_pool *memory;         /* what the caches draw on; may be NULL */
    background_runner background;   /* all NULL where there is no pool */
    pz_table_storage table_storage; /* all NULL where tables are kept in memory alone */

    /* The job service sets these. They are NULL where there is none. */
    const object_store *objects;
    job_service *jobs;

    /* api_service_start sets these. */
    int cpus;
    result_cache *results;
    void *puzzle_states[MAX_PUZZLES]; /* in the order of PUZZLES */
};

#endif
