/* A linked list under a mutex. The eventfd is written at most once in each sleep of the loop. */
#include "http/update_queue.h"

#include <sys/eventfd.h>

update_queue open_update_queue(void) {
    return (update_queue){.event_fd = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC),
                          .lock = PTHREAD_MUTEX_INITIALIZER};
}

void post_update(update_queue *queue, task_update *update, bool is_done, bool more_will_follow) {
    pthread_mutex_lock(&queue->lock);
    bool must_wake = queue->sleep == ASLEEP || (queue->sleep == NAPPING && !more_will_follow);
    queue->sleep = must_wake ? AWAKE : queue->sleep;
    update->is_done = is_done;
    if (!update->is_queued) {
        update->is_queued = true;
        update->next = queue->first;
        queue->first = update;
    }
    pthread_mutex_unlock(&queue->lock);
    if (must_wake) {
        eventfd_write(queue->event_fd, 1);
    }
}

bool may_sleep(update_queue *queue, loop_sleep how) {
    pthread_mutex_lock(&queue->lock);
    bool is_empty = !queue->first;
    queue->sleep = is_empty ? how : AWAKE;
    pthread_mutex_unlock(&queue->lock);
    return is_empty;
}

void take_updates(update_queue *queue, update_handler *handle) {
    pthread_mutex_lock(&queue->lock);
    queue->sleep = AWAKE;
    task_update *next = queue->first;
    queue->first = NULL;
    while (next) {
        task_update *update = next;
        next = update->next;
        update->is_queued = false;
        bool is_done = update->is_done;
        pthread_mutex_unlock(&queue->lock);
        handle(update->owner, is_done);
        pthread_mutex_lock(&queue->lock);
    }
    pthread_mutex_unlock(&queue->lock);
}
