/* The least cost from each of many cells to some goals, by one backward search. */
#ifndef PZ_GRID_BACKWARD_COSTS_H
#define PZ_GRID_BACKWARD_COSTS_H

#include "grid/dijkstra/move_graph.h"

/* pz_costs_by_side, on the fastest search that suits the terrain. */
bool pz_backward_costs(pz_budget *budget, const terrain *t, pz_cells sources, pz_cells goals,
                       const side_costs *final_costs, side_costs *costs);

/* The cost from a cell with these costs, for a mover that must first turn to one of its sides. */
double pz_cost_with_turn(const terrain *t, const side_costs *costs, facing from);

#endif
