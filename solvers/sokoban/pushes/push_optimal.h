/* A push search that is guided by the matching bound. */
#ifndef PZ_SOKOBAN_PUSH_OPTIMAL_H
#define PZ_SOKOBAN_PUSH_OPTIMAL_H

#include "sokoban/matching_bound.h"
#include "sokoban/pushes/push_search.h"

typedef struct {
    push_search search;
    matching_bound bound;
} matched_search;

typedef enum { EXAMINATION_FAILED, NOTHING_TO_EXPAND, EXPAND_NOW } examination;

/* Finds the pushes `left` at the least. It deals with a position that is dead, finished, or not yet
 * due; one of the last waits with the rank `left`. */
examination pz_examine_bound(matched_search *m, uint32_t id, const position *p, int *left);

/* Queues the pushes of `boxes` in the position that was bounded last. `delay` is added to their
 * estimates. */
bool pz_queue_pushes(matched_search *m, uint32_t id, const position *p, const uint64_t *boxes,
                     int left, int delay);

#endif
