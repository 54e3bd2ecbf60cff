/* Threads in two lanes. Every task starts in the short lane. One that proves long leaves it, so
 * that another thread can take over, and may go on only while it holds one of a few *places*. So
 * long searches never hold up short ones, and never outnumber the places. */
#ifndef SCHEDULER_POOL_H
#define SCHEDULER_POOL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct pool pool;

/* The thread that runs a task. What it holds is given up when the task returns. */
typedef struct worker worker;

typedef struct pool_task {
    void (*run)(void *context, worker *w);
    void *context;
    struct pool_task *next;
} pool_task;

/* `queue` is how many long tasks may wait for a place. NULL if no thread can be started. */
pool *pool_new(size_t places, size_t queue);

/* Waits for the tasks that are left. */
void pool_free(pool *p);

/* Tasks are handed over in two steps, so that a burst of them costs one wake-up. */
void pool_add(pool *p, pool_task *task);
void pool_wake(pool *p);

/* If a place is free, runs a copy of the task on it. */
bool pool_lend_place(pool *p, pool_task task);

typedef struct {
    size_t busy, waiting;
} pool_load;

pool_load pool_load_of(pool *p);
size_t pool_free_places(const pool *p);

/* Put these round what takes long but is no search, such as a wait for a store. If the thread is
 * one of a pool's, another takes over its part in the short lane. False if too many are aside
 * already. */
bool pool_begin_blocking(void);
void pool_end_blocking(void);

/* Leaves the short lane, and takes a place or joins the queue. False if the queue is full. */
bool worker_ask_for_place(worker *w);

/* True once the worker has its place; false if that is not by `until_ns`. */
bool worker_wait_for_place(worker *w, int64_t until_ns);

/* If others are waiting, passes the place on and goes to the back of the queue. */
bool worker_give_way(worker *w);

#endif
