/* One step of the optimiser (optimiser.c): an exact search of one neighbourhood of a solution.
 *
 * Within a stretch of the solution, a few *free* boxes may be pushed anywhere at any time, while
 * the other boxes keep their pushes and the order of them. The search is A* over how many of
 * those fixed pushes have been made, where the free boxes are, and the player. It proves nothing
 * about the level. */
#ifndef PZ_SOKOBAN_REROUTE_H
#define PZ_SOKOBAN_REROUTE_H

#include "sokoban/engines/optimiser/working_solution.h"

typedef struct {
    size_t first, end;   /* the stretch of the working solution's steps */
    const bool *is_free; /* by the number of a box; each must move in the stretch */
    bool ignores_walks;  /* it minimises only pushes, which is a much smaller search */
    int64_t max_work;
} neighbourhood;

/* Searches the neighbourhood, and replaces the working solution if it finds a better solution.
 * False if the budget stops the work. */
bool pz_reroute(working_solution *d, const neighbourhood *near);

#endif
