/* The search of general_search.h, tuned for its commonest case: squares of small costs, a small
 * whole turn cost, and no passages. It takes two bytes for every cell of the grid, however near
 * its goal is. */
#ifndef PZ_GRID_TURNING_DIJKSTRA_H
#define PZ_GRID_TURNING_DIJKSTRA_H

#include "grid/dijkstra/move_graph.h"
#include "grid/dijkstra/sweep_options.h"

/* Whether the terrain is that case, which the other two need. */
bool pz_has_small_turns(const terrain *t);

/* Finds a path. It does not list the explored cells, and never gives up. */
search_end pz_turning_path(path_search *search);

/* Does as pz_costs_by_side. No two of `final_costs` may differ by more than the turn between their
 * sides, and all are whole or INFINITY. */
bool pz_turning_costs(pz_budget *budget, const terrain *t, pz_cells sources, pz_cells goals,
                      const side_costs *final_costs, side_costs *costs);

#endif
