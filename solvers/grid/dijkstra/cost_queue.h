/* A queue for costs that need not be whole: a ring of buckets of one width, and a heap for entries
 * beyond the ring. Buckets come out in order, but the entries of one bucket do not, and an entry
 * may join the bucket that is being emptied. */
#ifndef PZ_GRID_COST_QUEUE_H
#define PZ_GRID_COST_QUEUE_H

#include "core/heap.h"
#include "grid/terrain/cells.h"

enum { MOST_COST_BUCKETS = 1024 };

typedef PZ_ARRAY(heap_entry) cost_bucket; /* a `priority` is the priority_of a cost */

typedef struct {
    pz_arena *arena;
    cost_bucket *ring;
    size_t mask;                              /* the number of buckets, less one */
    size_t in_ring;                           /* entries */
    uint64_t is_used[MOST_COST_BUCKETS / 64]; /* a bit for each bucket that has entries */
    pz_heap beyond;
    double base, buckets_per_cost; /* bucket 0 starts at `base` */
    size_t now;                    /* the bucket that is being emptied, counted from bucket 0 */
    bool failed;                   /* the budget has refused memory */
} cost_queue;

/* The ring spans `reach` if it can. False when the budget refuses the memory. */
static inline bool cost_queue_open(cost_queue *q, pz_arena *arena, double width, double reach) {
    size_t count = 4;
    while (count < MOST_COST_BUCKETS && (double)(count - 2) * width < reach) {
        count *= 2;
    }
    *q = (cost_queue){.arena = arena,
                      .ring = PZ_NEW_ZEROED(arena, cost_bucket, count),
                      .mask = count - 1,
                      .buckets_per_cost = 1 / width};
    return q->ring != NULL;
}

static inline cost_bucket *current_bucket(const cost_queue *q) {
    return &q->ring[q->now & q->mask];
}

/* The number of a cost's bucket, with a fraction. It never falls as the cost rises. */
static inline double bucket_place(const cost_queue *q, uint64_t priority) {
    return (cost_of_priority(priority) - q->base) * q->buckets_per_cost;
}

static inline bool is_within_ring(const cost_queue *q, double place) {
    return place < (double)(int64_t)(q->now + q->mask);
}

static inline void cost_queue_push(cost_queue *q, heap_entry entry) {
    double place = max_double(bucket_place(q, entry.priority), (double)(int64_t)q->now);
    if (is_within_ring(q, place)) {
        size_t bucket = (size_t)(int64_t)place & q->mask;
        q->failed |= !PZ_APPEND(q->arena, &q->ring[bucket], entry);
        q->is_used[bucket / 64] |= UINT64_C(1) << bucket % 64;
        q->in_ring++;
    } else {
        q->failed |= !heap_push(q->arena, &q->beyond, entry);
    }
}

/* Drops the entries of the current bucket. */
static inline void cost_queue_clear_bucket(cost_queue *q) {
    q->in_ring -= current_bucket(q)->count;
    current_bucket(q)->count = 0;
    q->is_used[(q->now & q->mask) / 64] &= ~(UINT64_C(1) << (q->now & q->mask) % 64);
}

/* Moves on to the first bucket that has entries. False if there is none. */
static inline bool cost_queue_advance(cost_queue *q) {
    if (q->in_ring == 0 && q->beyond.count > 0) {
        q->base = cost_of_priority(q->beyond.items[0].priority);
        q->now = 0;
    }
    while (q->beyond.count > 0 && is_within_ring(q, bucket_place(q, q->beyond.items[0].priority))) {
        cost_queue_push(q, heap_pop(&q->beyond));
    }
    while (q->in_ring > 0 && !q->failed) {
        size_t bucket = q->now & q->mask;
        uint64_t later = q->is_used[bucket / 64] >> bucket % 64;
        if (later) {
            q->now += (size_t)__builtin_ctzll(later);
            return true;
        }
        q->now = (q->now | (q->mask & 63)) + 1; /* the next word, or the start of the ring */
    }
    return false;
}

#endif
