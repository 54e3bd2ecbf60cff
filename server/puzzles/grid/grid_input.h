/* Turns the field "grid" of a request, or its text body, into a pz_grid. The grid's descriptor
 * calls it. */
#ifndef PUZZLES_GRID_GRID_INPUT_H
#define PUZZLES_GRID_GRID_INPUT_H

#include "api/call.h"
#include "puzzled/grid.h"

/* Returns the grid, or NULL on failure. What the grid's format says about queries on it, such as
 * the diagonal rule of a Moving AI map, is put in `defaults`. */
const pz_grid *read_grid(call *c, pz_grid_query *defaults);

#endif
