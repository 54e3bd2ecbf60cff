/* A lock that threads get in the order in which they asked for it. store.c guards its one database
 * connection with it: under a plain mutex, a flood of requests could keep the thread that renews
 * leases waiting until they lapse. Unlike a mutex, it may be released by another thread. */
#ifndef STORE_FIFO_LOCK_H
#define STORE_FIFO_LOCK_H

#include <pthread.h>
#include <stdbool.h>

typedef struct fifo_waiter fifo_waiter;

/* Start from {.mutex = PTHREAD_MUTEX_INITIALIZER}. */
typedef struct {
    pthread_mutex_t mutex;
    bool is_held;
    fifo_waiter *first, *last;
} fifo_lock;

/* Blocks until every thread that asked earlier has released the lock. */
void fifo_lock_acquire(fifo_lock *lock);

/* Passes the lock to the thread that has waited longest, if there is one. */
void fifo_lock_release(fifo_lock *lock);

#endif
