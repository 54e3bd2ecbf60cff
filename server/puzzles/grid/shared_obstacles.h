/* The `changes`, `blocked` cells and `agent_size` at the top level of a batch. They are read once,
 * and where that pays they are drawn into a copy of the shared grid. An item that sets none of the
 * three then searches the copy, which gets tables as any shared grid does. */
#ifndef PUZZLES_GRID_SHARED_OBSTACLES_H
#define PUZZLES_GRID_SHARED_OBSTACLES_H

#include "puzzles/grid/shared_grid.h"

typedef struct {
    pz_grid_query fields; /* those three, and the layout */
    shared_grid *drawn;   /* NULL if they have not been drawn */
} shared_obstacles;

/* Reads them for a batch of so many items. NULL if the budget stops it; or if a field is faulty,
 * which each item is left to find. */
const shared_obstacles *read_shared_obstacles(call *batch, shared_grid *grid, map_layout layout,
                                              size_t items);

/* Whether an item has the batch's value of all three fields. */
bool keeps_shared_obstacles(const call *item);

/* The copy, if the query of such an item is quicker on that than on `map`, the batch's; else NULL.
 */
shared_grid *drawn_grid_for(const shared_obstacles *obstacles, const pz_grid_map *map,
                            const pz_grid_query *query);

#endif
