/* Memory for searches and readers. An arena is a set of blocks that are charged to a budget and
 * freed together. A search opens one for its scratch memory and closes it at the end, so that its
 * early returns have nothing to free. What the caller is to keep goes in the arena `budget->kept`.
 */
#ifndef PZ_CORE_ARENA_H
#define PZ_CORE_ARENA_H

#include "core/memory_limits.h"

/* Makes an empty arena. */
static inline pz_arena pz_arena_open(pz_budget *budget) {
    return (pz_arena){.budget = budget};
}

/* Frees all the blocks. The arena is then empty, and may be used again. */
void pz_arena_close(pz_arena *arena);

/* Like realloc, calloc and free. NULL when the budget refuses. */
void *pz_resize(pz_arena *arena, void *items, size_t count, size_t item_size);
void *pz_alloc_zeroed(pz_arena *arena, size_t count, size_t item_size);
void pz_release(pz_arena *arena, void *items);

/* Allocates `count` items of a type. NULL when the budget refuses. */
#define PZ_NEW(arena, type, count) ((type *)pz_resize(arena, NULL, count, sizeof(type)))
#define PZ_NEW_ZEROED(arena, type, count) ((type *)pz_alloc_zeroed(arena, count, sizeof(type)))

/* Enlarges an array to hold at least `needed` items, for PZ_RESERVE. `items_address` is the address
 * of the array's pointer, which may change. */
bool pz_grow(pz_arena *arena, void *items_address, size_t *capacity, size_t needed,
             size_t item_size);

/* The type of a growing array. Initialise it with {0}. */
#define PZ_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `more` items after the last. False when the budget refuses. */
#define PZ_RESERVE(arena, array, more)                                                             \
    ((array)->count + (more) <= (array)->capacity ||                                               \
     pz_grow(arena, &(array)->items, &(array)->capacity, (array)->count + (more),                  \
             sizeof *(array)->items))

/* Adds an item at the end. False when the budget refuses. */
#define PZ_APPEND(arena, array, item)                                                              \
    (PZ_RESERVE(arena, array, 1) ? ((array)->items[(array)->count++] = (item), true) : false)

/* Reverses the order of `count` items in place. */
static inline void pz_reverse(void *items, size_t count, size_t item_size) {
    for (size_t i = 0; i < count / 2; i++) {
        char *restrict low = (char *)items + i * item_size;
        char *restrict high = (char *)items + (count - 1 - i) * item_size;
        for (size_t byte = 0; byte < item_size; byte++) {
            char swapped = low[byte];
            low[byte] = high[byte];
            high[byte] = swapped;
        }
    }
}

#define PZ_REVERSE(array) pz_reverse((array)->items, (array)->count, sizeof *(array)->items);

#endif
