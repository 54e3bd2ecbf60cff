/* A queue for small whole costs: a ring of buckets, one for each distance (Dial, 1969).
 *
 * The processor can't predict whether a search wants to queue an entry, so that takes no branch:
 * the entry is always written to the end of its bucket, and the end moves only if it is wanted. */
#ifndef PZ_GRID_BUCKET_RING_H
#define PZ_GRID_BUCKET_RING_H

#include "core/arena.h"

enum { MOST_BUCKETS = 256 };

/* A distance's bucket is its bits in `mask`. Every bucket in use has room for one more entry. */
typedef struct {
    int *tail[MOST_BUCKETS], *limit[MOST_BUCKETS], *first[MOST_BUCKETS];
    unsigned mask; /* the number of buckets in use, less one */
} bucket_ring;

/* Makes a ring for entries up to `reach` ahead, which is below MOST_BUCKETS. This and the next
 * three return false when the budget refuses the memory. */
bool pz_open_ring(pz_arena *arena, bucket_ring *r, unsigned reach);

bool pz_enlarge_bucket(pz_arena *arena, bucket_ring *r, unsigned bucket);

bool pz_add_to_bucket(pz_arena *arena, bucket_ring *r, unsigned bucket, const int *entries,
                      size_t count);

/* `is_wanted` is 0 or 1. */
static inline bool ring_add_if(pz_arena *arena, bucket_ring *r, unsigned bucket, int entry,
                               unsigned is_wanted) {
    int *tail = r->tail[bucket];
    *tail = entry;
    tail += is_wanted;
    r->tail[bucket] = tail;
    return __builtin_expect(tail != r->limit[bucket], 1) || pz_enlarge_bucket(arena, r, bucket);
}

static inline size_t entries_in_bucket(const bucket_ring *r, unsigned bucket) {
    return (size_t)(r->tail[bucket] - r->first[bucket]);
}

#endif
