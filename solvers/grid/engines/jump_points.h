/* Jump point search. engine_choice.c uses it for uniform terrain, where there is no hierarchy. */
#ifndef PZ_GRID_JUMP_POINTS_H
#define PZ_GRID_JUMP_POINTS_H

#include "grid/engines/path_search.h"

/* Finds a path. The search must have one goal, and its terrain must be uniform. */
search_end pz_grid_jump_points(path_search *search);

#endif
