/* The searches that suit every kind of movement. move_graph.h has their method. */
#ifndef PZ_GRID_GENERAL_SEARCH_H
#define PZ_GRID_GENERAL_SEARCH_H

#include "grid/dijkstra/move_graph.h"
#include "grid/dijkstra/sweep_options.h"

/* Finds a path. */
search_end pz_general_path(path_search *search);

/* Runs a sweep, which has no `unit`. False if the budget stops it. */
bool pz_general_sweep(pz_arena *arena, const terrain *t, const sweep *s);

/* For each side of each source, sets the least cost to a goal, or INFINITY. To end on a side of the
 * goal adds its `final_costs`. False if the budget stops it. */
bool pz_costs_by_side(pz_budget *budget, const terrain *t, pz_cells sources, pz_cells goals,
                      const side_costs *final_costs, side_costs *costs);

#endif
