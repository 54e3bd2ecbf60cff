/* Detects where a forward and a backward search meet, and joins their paths into a solution. The
 * searches record positions in one set, which outlives their restarts and is shared by all threads.
 * best_first.c and fess_search.c (unless cost-bounded) call it, and so does the push-optimal engine
 * when the objective is PZ_OBJECTIVE_ANY. */
#ifndef PZ_SOKOBAN_MEETING_H
#define PZ_SOKOBAN_MEETING_H

#include "sokoban/engines/trace.h"

/* Records a state. If the other direction has reached it too, offers the solution and returns true.
 * The state's player must be normalised, and the table must suit pz_trace_pushes. */
bool pz_meet(solve_context *ctx, const search_direction *sd, const pz_state_table *table,
             uint32_t id);

#endif
