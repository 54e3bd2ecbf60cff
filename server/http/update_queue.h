/* Tells the event loop which requests' tasks have finished, or have more of a streamed reply ready.
 * Workers post to the queue, and an eventfd wakes the loop, which takes the updates. */
#ifndef HTTP_UPDATE_QUEUE_H
#define HTTP_UPDATE_QUEUE_H

#include <pthread.h>
#include <stdbool.h>

/* A task's entry in the queue, guarded by the queue's lock. It is in the queue at most once,
 * however often it is posted. */
typedef struct task_update {
    void *owner; /* set by the caller, and passed to the update_handler */
    struct task_update *next;
    bool is_queued, is_done;
} task_update;

/* A nap is a sleep that ends by itself within a few milliseconds. */
typedef enum { AWAKE, NAPPING, ASLEEP } loop_sleep;

typedef struct {
    int event_fd; /* for the loop to wait on and read; -1 if it could not be opened */
    pthread_mutex_t lock;
    task_update *first;
    loop_sleep sleep;
} update_queue;

update_queue open_update_queue(void);

/* Queues an update, from any thread. If more will follow, a napping loop is left for the last of
 * them to wake, so that a burst of small requests costs one wake-up. */
void post_update(update_queue *queue, task_update *update, bool is_done, bool more_will_follow);

/* False if there are updates. Otherwise post_update will write to `event_fd`. */
bool may_sleep(update_queue *queue, loop_sleep how);

/* It may free the task_update if `is_done`. */
typedef void update_handler(void *owner, bool is_done);

/* Empties the queue, and calls `handle` for each update, without the lock. */
void take_updates(update_queue *queue, update_handler *handle);

#endif
