/* The least cost to the end from many positions at once, for about the work of one solve. */
#ifndef PZ_GRID_COSTS_TO_GO_H
#define PZ_GRID_COSTS_TO_GO_H

#include "grid/positions.h"

/* Sets both bounds of each grid_position to its least cost. It leaves them alone where a solve for
 * each is quicker, and where too many stops are left for their best order to be proven. False if
 * the budget stops it. */
bool pz_grid_costs_to_go(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query,
                         const void *const *positions, size_t count, pz_bounds *bounds);

#endif
