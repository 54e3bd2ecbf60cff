/* One API request while the worker pool runs it. Its owner, the HTTP layer or the command line,
 * creates it; a worker fills in the reply; and `on_progress` tells the owner. */
#ifndef SCHEDULER_REQUEST_TASK_H
#define SCHEDULER_REQUEST_TASK_H

#include <pthread.h>

#include "api/execution.h"
#include "scheduler/pool.h"

typedef struct request_task request_task;

/* Called on a worker thread: whenever a streamed reply has more to take, and once with `done` when
 * the reply is complete. After that last call no worker touches the task. */
typedef void task_progress_fn(request_task *task, bool done);

/* Runs on a worker instead of the route's operation, as for the routes of jobs. It returns false if
 * another thread now owns the task, and will call task_finish. */
typedef bool task_handler(request_task *task, pz_budget *budget);

/* Called on a worker thread with the final answer of each item, before the item is closed. Items
 * come in any order, and several threads may call it at once. */
typedef void task_item_fn(request_task *task, item_run *item, size_t item_count);

/* Called on a worker thread if the request has a problem before any of its items is run. */
typedef void task_problem_fn(request_task *task, const problem *p);

struct request_task {
    /* The owner sets these. `body` and the reply's body have the same budget. */
    api_request request;
    api_reply reply;
    buffer body; /* the request's; freed as soon as the work is done */
    pool *pool;
    pz_memory_pool *memory; /* may be NULL */
    task_progress_fn *on_progress;
    task_handler *handler;       /* optional */
    task_handler *submit_job;    /* optional: the handler if the role is CHECK_FOR_JOB */
    task_item_fn *on_item;       /* optional */
    task_problem_fn *on_problem; /* optional */
    bool may_gzip;

    bool is_gzipped;         /* the reply's body has been compressed */
    int retry_after_seconds; /* of a refusal that the queue of requests does not explain; else 0 */

    pool_task pool_task;
    pthread_mutex_t lock; /* guards the reply and its budget while several threads use them */
    size_t streamed;      /* bytes of the reply's body that the owner has taken */
};

/* Queues the task. Follow it with pool_wake. */
void task_start(request_task *task);

/* Ends the work soon, with the best answer so far. Any thread may call it. */
void task_interrupt(request_task *task, interruption why);

/* For the owner: copies out what is ready of a streamed reply, and returns its size. */
size_t task_take(request_task *task, char *to, size_t room);

/* For a handler that streams: appends to the reply and tells the owner, which fails only for lack
 * of memory; and asks whether the owner has yet to take some of it. */
bool task_send(request_task *task, pz_text more);
bool task_has_unsent(request_task *task);

/* Compresses a complete reply, if the owner allows that and the reply is large enough. */
void task_compress(request_task *task, int64_t deadline_ns);

/* Frees the request's body, and tells the owner that the reply is complete. */
void task_finish(request_task *task);

#endif
