/* For `smooth`: reduces a path to waypoints that an agent can join by straight lines. solve.c calls
 * it for each leg of a path, so the `via` cells are always waypoints. */
#ifndef PZ_GRID_SMOOTHING_H
#define PZ_GRID_SMOOTHING_H

#include "grid/terrain/terrain.h"

/* Appends the waypoints that follow the leg's first cell, up to its last, in the budget's `kept`
 * arena. False if the budget stops it. */
bool pz_smooth_leg(pz_arena *scratch, const terrain *t, pz_cells leg, cell_list *waypoints);

#endif
