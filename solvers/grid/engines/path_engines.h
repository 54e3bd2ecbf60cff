/* The engines that find a path. Each is in the file of its name. Dijkstra's is in dijkstra/. */
#ifndef PZ_GRID_PATH_ENGINES_H
#define PZ_GRID_PATH_ENGINES_H

#include "grid/path_search.h"
#include "grid/prepared/prepared_map.h"

/* A consistent lower bound on the cost from a cell to the nearest goal. INFINITY means that no
 * goal can be reached from it, and a negative number that the budget has stopped the work. */
typedef double lower_bound_fn(void *context, pz_pos cell);

/* A* over cells, without links or a turn cost. Its bound is the open distance, raised by the map's
 * landmarks if they hold; or else the caller's. */
search_end pz_grid_astar(path_search *search);
search_end pz_grid_astar_with_bound(path_search *search, lower_bound_fn *bound, void *context);

/* pz_grid_astar, which goes on past `give_up_at` for as long as it gets towards a goal with
 * less work than Dijkstra's search would. */
search_end pz_grid_astar_while_ahead(path_search *search);

/* Jump point search. The search must have one goal, and its terrain must be uniform. */
search_end pz_grid_jump_points(path_search *search);

/* A* on a bucket queue, with lower bounds from the `narrow` landmarks, which must hold for the
 * terrain. The search must have one goal, and has_small_costs must be true. */
search_end pz_grid_landmark_astar(path_search *search, const landmarks *table);

/* A search of the map's contraction hierarchy. `p` must be the terrain's portals, or NULL if no
 * change lowers a cost. If changes spoil the hierarchy's path, a search for another gets
 * `detour_steps` of work, and may give up. */
search_end pz_search_hierarchy(path_search *search, const map_hierarchy *h, const portals *p,
                               int64_t detour_steps);

#endif
