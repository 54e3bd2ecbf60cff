/* The open list of push_search.c. It holds pushes that have not been played yet, since most
 * never will be. A *layer* is all entries with one estimate. Only the lowest layer is sorted: by
 * rank, and within a rank the newest first. */
#ifndef PZ_SOKOBAN_PUSH_QUEUE_H
#define PZ_SOKOBAN_PUSH_QUEUE_H

#include "core/budget_internal.h"
#include "core/direction.h"

enum { NO_PUSH = DIRECTIONS, MAX_RANK = (1 << 13) - 1 };

/* A push from a state, or with NO_PUSH the state itself. */
typedef struct {
    uint32_t state;
    unsigned box : 16, direction : 3, rank : 13;
} queued_push;

typedef PZ_ARRAY(queued_push) queued_push_list;
typedef PZ_ARRAY(queued_push_list) queued_push_lists;

/* Initialise `arena`, and zero the rest. */
typedef struct {
    pz_arena *arena;
    int estimate;            /* of the lowest layer */
    queued_push_lists later; /* the higher layers, by estimate */
    /* The lowest layer, by rank. */
    queued_push_lists ranks;
    size_t best_rank; /* all lower ranks are empty */
    size_t count;
} push_queue;

static inline bool add_to_list(pz_arena *arena, queued_push_lists *lists, size_t index,
                               queued_push entry) {
    while (lists->count <= index) {
        if (!PZ_APPEND(arena, lists, (queued_push_list){0})) {
            return false;
        }
    }
    return PZ_APPEND(arena, &lists->items[index], entry);
}

/* Adds an entry. An estimate below that of the lowest layer is raised to it. False if there is
 * no memory. */
static inline bool push_queue_add(push_queue *l, int estimate, queued_push entry) {
    l->count++;
    if (estimate > l->estimate) {
        return add_to_list(l->arena, &l->later, (size_t)estimate, entry);
    }
    l->best_rank = entry.rank < l->best_rank ? entry.rank : l->best_rank;
    return add_to_list(l->arena, &l->ranks, entry.rank, entry);
}

/* Sorts the next layer that has entries, and makes it the lowest. False if the budget stops the
 * work. */
bool pz_open_next_layer(push_queue *l);

/* Removes the first entry from a queue that is not empty. False if the budget stops the work. */
static inline bool push_queue_take(push_queue *l, queued_push *entry) {
    while (l->best_rank >= l->ranks.count || l->ranks.items[l->best_rank].count == 0) {
        if (++l->best_rank >= l->ranks.count && !pz_open_next_layer(l)) {
            return false;
        }
    }
    queued_push_list *list = &l->ranks.items[l->best_rank];
    *entry = list->items[--list->count];
    l->count--;
    return true;
}

#endif
