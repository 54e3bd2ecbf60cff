/* Finds a path with a map's contraction hierarchy. engine_choice.c calls it. */
#ifndef PZ_GRID_HIERARCHY_HIERARCHY_SEARCH_H
#define PZ_GRID_HIERARCHY_HIERARCHY_SEARCH_H

#include "grid/engines/path_search.h"

/* `p` must be the terrain's portals, or NULL if no change lowers a cost. If changes spoil the
 * hierarchy's path, a search for another gets `detour_steps` of work, and may give up. */
search_end pz_search_hierarchy(path_search *search, const map_hierarchy *h, const portals *p,
                               int64_t detour_steps);

#endif
