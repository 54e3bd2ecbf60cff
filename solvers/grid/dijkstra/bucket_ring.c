/* Allocates the buckets. */
#include "grid/dijkstra/bucket_ring.h"

#include <string.h>

enum { FIRST_CAPACITY = 64 };

bool pz_enlarge_bucket(pz_arena *arena, bucket_ring *r, unsigned bucket) {
    size_t count = r->first[bucket] ? entries_in_bucket(r, bucket) : 0;
    size_t capacity =
        r->first[bucket] ? 2 * (size_t)(r->limit[bucket] - r->first[bucket]) : FIRST_CAPACITY;
    int *entries = pz_resize(arena, r->first[bucket], capacity, sizeof *entries);
    if (!entries) {
        return false;
    }
    r->first[bucket] = entries;
    r->tail[bucket] = entries + count;
    r->limit[bucket] = entries + capacity;
    return true;
}

bool pz_add_to_bucket(pz_arena *arena, bucket_ring *r, unsigned bucket, const int *entries,
                      size_t count) {
    while ((size_t)(r->limit[bucket] - r->tail[bucket]) <= count) {
        if (!pz_enlarge_bucket(arena, r, bucket)) {
            return false;
        }
    }
    r->tail[bucket] = mempcpy(r->tail[bucket], entries, count * sizeof *entries);
    return true;
}

bool pz_open_ring(pz_arena *arena, bucket_ring *r, unsigned reach) {
    for (r->mask = 1; r->mask < reach;) {
        r->mask = 2 * r->mask + 1;
    }
    for (unsigned bucket = 0; bucket <= r->mask; bucket++) {
        r->first[bucket] = NULL;
        if (!pz_enlarge_bucket(arena, r, bucket)) {
            return false;
        }
    }
    return true;
}
