/* The worker pool: the threads on which requests are answered. The event loop and the command line
 * hand it tasks.
 *
 * Every task starts on one of a few threads called the short lane. A task that proves long leaves
 * the short lane, and another thread takes its place there, so quick requests never wait behind a
 * search. From then on the task runs only while it holds a worker slot: see slots.h. */
#ifndef SCHEDULER_POOL_H
#define SCHEDULER_POOL_H

#include "scheduler/slots.h"

typedef struct pool pool;

typedef struct pool_task {
    void (*run)(void *context);
    void *context;
    struct pool_task *next;
} pool_task;

/* `queue_limit` is how many long requests may wait for a slot. NULL if no thread can be started. */
pool *pool_new(size_t slot_count, size_t queue_limit);

/* Waits for the tasks that are left, and ends the threads. */
void pool_free(pool *p);

/* Whether pool_free has been called, so that work in the background should stop. */
bool pool_is_closing(const pool *p);

slots *pool_slots(const pool *p);

/* Queue a task for the short lane, and wake threads for the queued tasks. They are two steps so
 * that a burst of tasks costs one wake-up. The task must live until it has run. */
void pool_add(pool *p, pool_task *task);
void pool_wake(pool *p);

/* Whether any task waits for a thread. The answer may be out of date at once. */
bool pool_has_queued_tasks(const pool *p);

/* Runs a copy of the task at once, on a thread outside the short lane. False if there is none. */
bool pool_start_long_task(pool *p, pool_task task);

/* Takes the calling thread out of the short lane for the rest of its task, if it is in it. */
void pool_leave_short_lane(void);

/* Put these round a long wait that needs no slot, such as a call to the store. If the calling
 * thread is in the short lane, another stands in for it meanwhile. False if too many threads are
 * blocked already; don't wait then, and don't call pool_end_blocking. */
bool pool_begin_blocking(void);
void pool_end_blocking(void);

#endif
