/* The least cost to the end from many cells at once, by one backward sweep for each leg. */
#ifndef PZ_GRID_COSTS_TO_GO_H
#define PZ_GRID_COSTS_TO_GO_H

#include "puzzled/grid.h"

/* A place on the way: a cell, and how many of the `via` cells have been passed. */
typedef struct {
    pz_pos cell;
    size_t via_passed;
} pz_grid_place;

/* Sets both bounds of each place to its least cost. It leaves them alone where a solve for each is
 * quicker, and where the query has hexagons, links, one-way cells, a turning cost or a free order
 * of stops. False if the budget stops it. */
bool pz_grid_costs_to_go(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query,
                         const pz_grid_place *places, size_t count, pz_bounds *bounds);

#endif
