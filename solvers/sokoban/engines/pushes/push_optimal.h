/* The functions that push_optimal.c shares with goal_macros.c. Both run the A* of push_search.h
 * with the matching bound as its heuristic; these compute a position's bound and queue its pushes.
 * */
#ifndef PZ_SOKOBAN_PUSH_OPTIMAL_H
#define PZ_SOKOBAN_PUSH_OPTIMAL_H

#include "sokoban/engines/matching_bound.h"
#include "sokoban/engines/pushes/push_search.h"

typedef struct {
    push_search search;
    matching_bound bound;
} matched_search;

typedef enum { EXAMINATION_FAILED, NOTHING_TO_EXPAND, EXPAND_NOW } examination;

/* Sets `left` to the position's bound. A position that is dead or finished is dealt with here,
 * and one whose estimate has risen above the lowest is queued again. Any other is to be
 * expanded. */
examination pz_examine_bound(matched_search *m, uint32_t id, const position *p, int *left);

/* Queues the pushes of `boxes` in the position whose bound, `left`, was computed last. `delay`
 * is added to their estimates. False if there is no memory. */
bool pz_queue_pushes(matched_search *m, uint32_t id, const position *p, const uint64_t *boxes,
                     int left, int delay);

#endif
