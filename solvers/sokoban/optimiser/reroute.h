/* One step of the optimiser (optimiser.c): an exact search of one neighbourhood of a solution.
 *
 * Within a stretch of the solution, a few *free* boxes may be pushed anywhere at any time, while
 * the other boxes keep their pushes and the order of them. The search is A* over how many of
 * those fixed pushes have been made, where the free boxes are, and the player. It proves nothing
 * about the level. */
#ifndef PZ_SOKOBAN_REROUTE_H
#define PZ_SOKOBAN_REROUTE_H

#include "sokoban/solve_context.h"

/* A push on the board, with the number of its box. */
typedef struct {
    int cell, direction, box;
} step;

typedef PZ_ARRAY(step) step_list;

typedef struct {
    const step *steps; /* of the whole solution */
    size_t count;
    size_t first, end;   /* the stretch */
    const bool *is_free; /* by the number of a box; each must move in the stretch */
    int64_t max_work;
} neighbourhood;

/* Searches the neighbourhood, and offers a better solution if it finds one. False if the budget
 * stops the work. */
bool pz_reroute(solve_context *ctx, const neighbourhood *near);

#endif
