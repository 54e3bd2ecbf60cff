/* A* on a bucket queue, with lower bounds from the 16-bit landmark table (`narrow` in landmarks.h).
 * engine_choice.c uses it when the map has that table and has_small_costs holds: costs are whole
 * numbers up to MAX_SMALL_COST, and there are no diagonal steps. */
#ifndef PZ_GRID_LANDMARK_ASTAR_H
#define PZ_GRID_LANDMARK_ASTAR_H

#include "grid/engines/path_search.h"
#include "grid/prepared/landmarks.h"

/* Finds a path. The search must have one goal, and the landmarks must hold for its terrain. */
search_end pz_grid_landmark_astar(path_search *search, const landmarks *table);

#endif
