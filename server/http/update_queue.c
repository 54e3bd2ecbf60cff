/* A linked list under a mutex. Only an update that finds the loop asleep writes to the eventfd. */
#include "http/update_queue.h"

#include <sys/eventfd.h>

update_queue open_update_queue(void) {
    return (update_queue){.event_fd = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC),
                          .lock = PTHREAD_MUTEX_INITIALIZER};
}

void post_update(update_queue *queue, task_update *update, bool is_done) {
    pthread_mutex_lock(&queue->lock);
    bool must_wake = queue->is_loop_asleep;
    queue->is_loop_asleep = false;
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

bool may_sleep(update_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    bool is_empty = queue->is_loop_asleep = !queue->first;
    pthread_mutex_unlock(&queue->lock);
    return is_empty;
}

void take_updates(update_queue *queue, update_handler *handle) {
    pthread_mutex_lock(&queue->lock);
    queue->is_loop_asleep = false;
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
