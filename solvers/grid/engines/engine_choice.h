/* Chooses a search algorithm and runs it for one leg of a query: the path to the next `via` cell,
 * or to the goals. */
#ifndef PZ_GRID_ENGINE_CHOICE_H
#define PZ_GRID_ENGINE_CHOICE_H

#include "grid/path_search.h"

/* Searches from `search->start`, which is open, to the cheapest of `goals`. Those may be walls, or
 * the start itself. It sets the search's own `goals`. */
search_end pz_search_leg(path_search *search, pz_cells goals, pz_grid_algorithm algorithm);

#endif
