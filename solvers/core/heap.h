/* A binary min-heap: the open list of searches whose priorities have too wide a range for
 * bucket_queue.h. */
#ifndef PZ_CORE_HEAP_H
#define PZ_CORE_HEAP_H

#include "core/arena.h"

typedef struct {
    uint64_t priority;
    uint64_t value;
} heap_entry;

typedef PZ_ARRAY(heap_entry) pz_heap;

/* Places `entry` at the empty index `hole`, or as far above it as its priority requires. */
static inline void heap_sift_up(heap_entry *items, size_t hole, heap_entry entry) {
    /* It rises past equal priorities, so ties favour the newest entry: the deepest in a search. */
    while (hole > 0 && entry.priority <= items[(hole - 1) / 2].priority) {
        items[hole] = items[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    items[hole] = entry;
}

/* Adds an entry. False when the budget refuses the memory. */
static inline bool heap_push(pz_arena *arena, pz_heap *heap, heap_entry entry) {
    if (!PZ_RESERVE(arena, heap, 1)) {
        return false;
    }
    heap_sift_up(heap->items, heap->count++, entry);
    return true;
}

/* Removes and returns an entry of the lowest priority. The heap must not be empty. */
static inline heap_entry heap_pop(pz_heap *heap) {
    heap_entry *items = heap->items;
    heap_entry top = items[0];
    size_t count = --heap->count;
    heap_entry last = items[count];
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += items[child + 1].priority < items[child].priority;
        if (last.priority < items[child].priority) {
            break;
        }
        items[hole] = items[child];
        hole = child;
    }
    items[hole] = last;
    return top;
}

#endif
