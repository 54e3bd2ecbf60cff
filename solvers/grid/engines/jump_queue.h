/* The open list of a jump point search. It is mostly short, and a new entry is often among the
 * best. So the latest entries are kept sorted, and only those that overflow go into a heap. */
#ifndef PZ_GRID_JUMP_QUEUE_H
#define PZ_GRID_JUMP_QUEUE_H

#include <string.h>

#include "core/heap.h"

enum { MOST_SORTED = 64 };

/* {0} is an empty one. */
typedef struct {
    heap_entry sorted[MOST_SORTED]; /* the best last */
    size_t count;
    pz_heap overflow;
} jump_queue;

/* Of equal priorities, the newest goes first. False when the budget refuses the memory. */
static inline bool jump_queue_push(jump_queue *q, pz_arena *arena, heap_entry entry) {
    if (q->count == MOST_SORTED) {
        q->count /= 2;
        for (size_t i = 0; i < q->count; i++) {
            if (!heap_push(arena, &q->overflow, q->sorted[i])) {
                return false;
            }
        }
        memcpy(q->sorted, q->sorted + q->count, q->count * sizeof entry);
    }
    size_t at = q->count++;
    for (; at > 0 && q->sorted[at - 1].priority < entry.priority; at--) {
        q->sorted[at] = q->sorted[at - 1];
    }
    q->sorted[at] = entry;
    return true;
}

static inline bool jump_queue_is_empty(const jump_queue *q) {
    return q->count + q->overflow.count == 0;
}

/* Removes an entry of the lowest priority, and returns its value. */
static inline uint64_t jump_queue_pop(jump_queue *q) {
    bool is_sorted_best =
        q->overflow.count == 0 ||
        (q->count > 0 && q->sorted[q->count - 1].priority <= q->overflow.items[0].priority);
    return is_sorted_best ? q->sorted[--q->count].value : heap_pop(&q->overflow).value;
}

#endif
