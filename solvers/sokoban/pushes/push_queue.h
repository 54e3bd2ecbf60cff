/* The open list of a search over pushes. Pushes are queued unplayed, as most never come up. They
 * wait in layers of equal estimate; only the lowest is sorted, by rank and then newest first. */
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

/* Start from {.arena}. */
typedef struct {
    pz_arena *arena;
    int estimate;            /* of the lowest layer */
    queued_push_lists later; /* by estimate */
    queued_push_lists ranks; /* of the lowest layer */
    size_t best_rank;        /* none below it holds anything */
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

/* An estimate below that of the lowest layer is raised to it. */
static inline bool push_queue_add(push_queue *l, int estimate, queued_push entry) {
    l->count++;
    if (estimate > l->estimate) {
        return add_to_list(l->arena, &l->later, (size_t)estimate, entry);
    }
    l->best_rank = entry.rank < l->best_rank ? entry.rank : l->best_rank;
    return add_to_list(l->arena, &l->ranks, entry.rank, entry);
}

/* Makes the next layer the lowest. False if the budget stops it. */
bool pz_open_next_layer(push_queue *l);

/* There must be something to take. False if the budget stops it. */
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
