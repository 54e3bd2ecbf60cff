/* Dijkstra's search over the cells for any costs, with diagonals or on hexagons, but without a turn
 * cost. Its sums are compensated, as the replay's are. */
#ifndef PZ_GRID_ORDERED_DIJKSTRA_H
#define PZ_GRID_ORDERED_DIJKSTRA_H

#include "grid/dijkstra/sweep_options.h"

/* Finds a path. It does not list the explored cells, and never gives up. */
search_end pz_ordered_path(path_search *search);

/* Runs a sweep. False if the budget stops it. */
bool pz_ordered_sweep(pz_arena *arena, const terrain *t, const sweep *s);

#endif
