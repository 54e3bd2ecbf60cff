/* Joins forward and backward searches. The engines that look for any solution record each position
 * that they reach in one set, which outlives their restarts and is shared by all threads. A
 * position that has been reached from both directions gives a solution. */
#ifndef PZ_SOKOBAN_MEETING_H
#define PZ_SOKOBAN_MEETING_H

#include "sokoban/trace.h"

/* Records a state. If the other direction has reached it too, offers the solution and returns true.
 * The state's player must be normalised, and the table must suit pz_trace_pushes. */
bool pz_meet(solve_context *ctx, const search_direction *sd, const pz_state_table *table,
             uint32_t id);

#endif
