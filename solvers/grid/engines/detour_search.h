/* A* with exact costs from a hierarchy as its heuristic (CH-Potentials: Strasser and Zeitz, 2021).
 * hierarchy_search.c uses it when the hierarchy's own path runs into a cell that has been blocked
 * or made dearer.
 *
 * The heuristic is the cost to the goal in the optimistic graph of portals.h. That graph has every
 * real step, at no more than its real cost, so the heuristic is consistent. */
#ifndef PZ_GRID_DETOUR_SEARCH_H
#define PZ_GRID_DETOUR_SEARCH_H

#include "grid/path_search.h"
#include "grid/prepared/hierarchy/portals.h"

/* Finds a path. The hierarchy must be one of cells. `p` is NULL if there are no portals; otherwise
 * `portal_costs` has the optimistic cost from each to the goal. */
search_end pz_search_detour(path_search *search, const map_hierarchy *h, const portals *p,
                            const double *portal_costs);

#endif
