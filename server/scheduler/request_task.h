/* An errand takes one API request through the pool, and brings back its reply. */
#ifndef SCHEDULER_REQUEST_TASK_H
#define SCHEDULER_REQUEST_TASK_H

#include <pthread.h>

#include "api/request.h"
#include "scheduler/pool.h"

typedef struct request_task request_task;

/* Called on a worker thread: when there is more of a streamed reply, and once when the errand is
 * `done`. After that call the errand is not touched again. */
typedef void task_progress_fn(request_task *e, bool done);

/* Does an errand in place of the API. False if it has passed the errand on, to one who will finish
 * it. */
typedef bool task_handler(request_task *e, pz_budget *budget);

struct request_task {
    /* The owner sets these. Both buffers have the same budget. */
    api_request request;
    api_reply reply;
    buffer body; /* released as soon as it is not needed */
    pool *pool;
    pz_memory_pool *memory; /* may be NULL */
    task_progress_fn *on_progress;
    task_handler *handler; /* optional */
    bool may_gzip;

    bool is_gzipped;
    size_t item_count; /* of a batch, from its first news on */

    pool_task pool_task;
    pthread_mutex_t lock; /* guards the buffers and their budget while a batch runs */
    size_t streamed;      /* bytes of the reply that have been taken */
};

/* Follow it with pool_wake. */
void task_start(request_task *e);

/* Ends the work soon, with the best answer so far. Safe from any thread. */
void task_interrupt(request_task *e, interruption why);

/* Takes what is ready of a streamed reply. */
size_t task_take(request_task *e, char *to, size_t room);

/* For whoever streams a reply. Sending fails for lack of memory. */
bool task_send(request_task *e, pz_text more);
bool task_has_unsent(request_task *e);

/* Compresses a whole reply, if the owner allows it and it is large. */
void task_compress(request_task *e, int64_t deadline_ns);

/* Releases the body, and tells the owner. */
void task_finish(request_task *e);

#endif
