/* A first solution of any solvable board of tiles, within milliseconds. solve.c starts from it. */
#ifndef PZ_TILES_LINE_BY_LINE_H
#define PZ_TILES_LINE_BY_LINE_H

#include "search/incumbent.h"
#include "tiles/tile_board.h"

/* Offers a solution to `best`. Returns false if the budget stops it. */
bool pz_tiles_solve_line_by_line(const tile_board *board, pz_incumbent *best);

#endif
