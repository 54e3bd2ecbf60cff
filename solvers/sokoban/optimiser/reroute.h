/* Searches near a solution: within a stretch of it, a few boxes are set free to go any way at any
 * time, while the others keep their pushes and their order. It is A* over how far those others have
 * got, where the free boxes are, and the player. It proves nothing. */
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

/* Offers the task a better solution, if it finds one. False if the budget stops it. */
bool pz_reroute(solve_context *ctx, const neighbourhood *near);

#endif
