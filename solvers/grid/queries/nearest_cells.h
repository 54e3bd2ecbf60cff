/* For `allow_partial`: finds the reachable cells that are nearest to goals that can't be reached.
 * solve.c then searches for the cheapest of them. */
#ifndef PZ_GRID_NEAREST_CELLS_H
#define PZ_GRID_NEAREST_CELLS_H

#include "grid/terrain/move_rules.h"

/* Lists the cells that can be reached from `start` and have the least Manhattan or hex distance to
 * any of the goals. Its time is linear in the cells plus the goals. False if the budget stops it.
 */
bool pz_find_nearest_cells(pz_arena *arena, const terrain *t, pz_pos start, pz_cells goals,
                           cell_list *nearest);

#endif
