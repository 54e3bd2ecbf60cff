/* What the grid's operations share. */
#ifndef API_GRID_H
#define API_GRID_H

#include "puzzled/grid.h"

/* Where the board is enough, a start or goal that was not given is PZ_NO_CELL. */
typedef struct {
    const pz_grid *grid;
    pz_grid_query query;
} grid_puzzle;

#endif
