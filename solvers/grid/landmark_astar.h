/* A* with narrow landmarks, on a bucket queue. engine_choice.c uses it for small costs. */
#ifndef PZ_GRID_LANDMARK_ASTAR_H
#define PZ_GRID_LANDMARK_ASTAR_H

#include "grid/landmarks.h"
#include "grid/path_search.h"

/* Finds a path. The search must have one goal, and the landmarks must hold for its terrain. */
search_end pz_grid_landmark_astar(path_search *search, const landmarks *table);

#endif
