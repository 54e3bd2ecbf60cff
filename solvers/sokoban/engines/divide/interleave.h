/* Merges the plans of two parts of a level into one sequence of pushes. */
#ifndef PZ_SOKOBAN_INTERLEAVE_H
#define PZ_SOKOBAN_INTERLEAVE_H

#include "sokoban/engines/solve_context.h"

/* Plays two plans in a direction, each in its own order and with all boxes on the board. It offers
 * any solution that it finds, and otherwise leaves the furthest position as a waypoint. */
void pz_interleave(solve_context *ctx, const search_direction *sd, const push_list *one,
                   const push_list *other);

#endif
