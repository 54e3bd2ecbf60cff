/* An arena is a set of blocks charged to a budget and freed together. A search opens one for its
 * scratch memory, so that no path through it has anything to unwind. */
#ifndef PZ_CORE_ARENA_H
#define PZ_CORE_ARENA_H

#include "puzzled/budget.h"

typedef struct {
    pz_budget *budget;
    struct pz_block *blocks;
} pz_arena;

static inline pz_arena pz_arena_open(pz_budget *budget) {
    return (pz_arena){.budget = budget};
}

void pz_arena_close(pz_arena *arena);

/* Like realloc, calloc and free. NULL when the budget refuses. */
void *pz_resize(pz_arena *arena, void *items, size_t count, size_t item_size);
void *pz_alloc_zeroed(pz_arena *arena, size_t count, size_t item_size);
void pz_release(pz_arena *arena, void *items);

#define PZ_NEW(arena, type, count) ((type *)pz_resize(arena, NULL, count, sizeof(type)))
#define PZ_NEW_ZEROED(arena, type, count) ((type *)pz_alloc_zeroed(arena, count, sizeof(type)))

/* `items_address` is the address of the array's pointer, which may move. */
bool pz_grow(pz_arena *arena, void *items_address, size_t *capacity, size_t needed,
             size_t item_size);

/* A growing array. Start from {0}. */
#define PZ_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `more` items after the last. */
#define PZ_RESERVE(arena, array, more)                                                             \
    ((array)->count + (more) <= (array)->capacity ||                                               \
     pz_grow(arena, &(array)->items, &(array)->capacity, (array)->count + (more),                  \
             sizeof *(array)->items))

#define PZ_APPEND(arena, array, item)                                                              \
    (PZ_RESERVE(arena, array, 1) ? ((array)->items[(array)->count++] = (item), true) : false)

#define PZ_REVERSE(array)                                                                          \
    for (size_t low = 0, high = (array)->count; low + 1 < high; low++, high--) {                   \
        __typeof__(*(array)->items) swapped = (array)->items[low];                                 \
        (array)->items[low] = (array)->items[high - 1];                                            \
        (array)->items[high - 1] = swapped;                                                        \
    }

#endif
