/* What the searches for a first solution (best_first.c and fess_search.c) leave for the later
 * searches of best_first.c: the patterns that they have seen, and their best positions. A solve has
 * one history, which all its threads share. */
#ifndef PZ_SOKOBAN_HISTORY_H
#define PZ_SOKOBAN_HISTORY_H

#include "sokoban/engines/best_first/patterns.h"
#include "sokoban/engines/best_first/waypoints.h"
#include "sokoban/engines/solve_context.h"

typedef struct search_history {
    pattern_counts patterns;
    waypoint_list waypoints[2]; /* forward and backward */
} search_history;

/* Gives the context an empty history, unless it has one. False if there is no memory. */
bool pz_open_history(solve_context *ctx);

/* Empties the history. Searches that are using it may go on. */
void pz_forget_history(search_history *history);

/* Counts the patterns of a search's new best position, which has been recorded with pz_meet, and
 * makes it that search's waypoint. The search keeps `own`, which starts as NULL. */
void pz_note_best_position(solve_context *ctx, const search_direction *sd, const uint64_t *boxes,
                           const uint64_t *key, waypoint **own);

#endif
