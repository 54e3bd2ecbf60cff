/* A bucket queue: the open list of searches whose priorities are small integers. It keeps a stack
 * of values for each priority, and pops the newest value of the lowest priority. */
#ifndef PZ_CORE_BUCKET_QUEUE_H
#define PZ_CORE_BUCKET_QUEUE_H

#include "core/arena.h"

typedef PZ_ARRAY(uint32_t) pz_bucket;

/* Initialise it with {0}. */
typedef struct {
    PZ_ARRAY(pz_bucket) buckets;
    size_t lowest; /* no bucket below it holds anything */
    size_t count;
} pz_bucket_queue;

/* Adds a value. False when the budget refuses the memory. */
static inline bool bucket_queue_push(pz_arena *arena, pz_bucket_queue *queue, size_t priority,
                                     uint32_t value) {
    while (queue->buckets.count <= priority) {
        if (!PZ_APPEND(arena, &queue->buckets, (pz_bucket){0})) {
            return false;
        }
    }
    if (!PZ_APPEND(arena, &queue->buckets.items[priority], value)) {
        return false;
    }
    queue->lowest = priority < queue->lowest ? priority : queue->lowest;
    queue->count++;
    return true;
}

/* Moves `lowest` up to the first bucket that holds anything, and returns whether it had to. The
 * queue must not be empty. */
static inline bool bucket_queue_advance(pz_arena *arena, pz_bucket_queue *queue) {
    size_t before = queue->lowest;
    for (pz_bucket *bucket = &queue->buckets.items[before]; bucket->count == 0;
         bucket++, queue->lowest++) {
        pz_release(arena, bucket->items);
        *bucket = (pz_bucket){0};
    }
    return queue->lowest != before;
}

/* Removes and returns the first value; `lowest` is then its priority. The queue must not be empty.
 */
static inline uint32_t bucket_queue_pop(pz_arena *arena, pz_bucket_queue *queue) {
    bucket_queue_advance(arena, queue);
    pz_bucket *bucket = &queue->buckets.items[queue->lowest];
    queue->count--;
    return bucket->items[--bucket->count];
}

#endif
