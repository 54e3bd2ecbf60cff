/* Finds a path by ordered_dijkstra.h, and so for any movement without a turn cost. */
#ifndef PZ_GRID_ORDERED_PATH_H
#define PZ_GRID_ORDERED_PATH_H

#include "grid/path_search.h"

/* It does not list the explored cells. */
search_end pz_ordered_path(path_search *search);

#endif
