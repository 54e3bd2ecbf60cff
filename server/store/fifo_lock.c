/* The first-come, first-served lock: a list of waiting threads, each with its own condition. */
#include "store/fifo_lock.h"

struct fifo_waiter {
    pthread_cond_t wake;
    bool has_lock;
    fifo_waiter *next;
};

void fifo_lock_acquire(fifo_lock *lock) {
    pthread_mutex_lock(&lock->mutex);
    if (lock->is_held) {
        fifo_waiter self = {.wake = PTHREAD_COND_INITIALIZER};
        if (lock->first) {
            lock->last->next = &self;
        } else {
            lock->first = &self;
        }
        lock->last = &self;
        while (!self.has_lock) {
            pthread_cond_wait(&self.wake, &lock->mutex);
        }
        pthread_cond_destroy(&self.wake);
    }
    lock->is_held = true;
    /* NOLINTNEXTLINE(clang-analyzer-core.StackAddressEscape): the releaser took `self` off the list
     */
    pthread_mutex_unlock(&lock->mutex);
}

void fifo_lock_release(fifo_lock *lock) {
    pthread_mutex_lock(&lock->mutex);
    fifo_waiter *next = lock->first;
    lock->is_held = next != NULL;
    if (next) {
        lock->first = next->next;
        next->has_lock = true;
        pthread_cond_signal(&next->wake);
    }
    pthread_mutex_unlock(&lock->mutex);
}
