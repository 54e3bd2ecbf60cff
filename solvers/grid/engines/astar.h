/* A* over cells, the engine that suits every terrain. engine_choice.c calls it when no faster one
 * does, and the hierarchy calls it with a lower bound of its own. */
#ifndef PZ_GRID_ASTAR_H
#define PZ_GRID_ASTAR_H

#include "grid/engines/path_search.h"

/* A consistent lower bound on the cost from a cell to the nearest goal. INFINITY means that no
 * goal can be reached from it, and a negative number that the budget has stopped the work. */
typedef double lower_bound_fn(void *context, pz_pos cell);

/* Searches with the open distance as its bound, raised by the map's landmarks if they hold. */
search_end pz_grid_astar(path_search *search);

/* Searches with the caller's bound. */
search_end pz_grid_astar_with_bound(path_search *search, lower_bound_fn *bound, void *context);

#endif
