/* Solves any solvable board of tiles a row or a column at a time. solve.c gets its first solution
 * from this, within milliseconds, and for a large board its shorter ones too. */
#ifndef PZ_TILES_LINE_BY_LINE_H
#define PZ_TILES_LINE_BY_LINE_H

#include "search/incumbent.h"
#include "tiles/tile_board.h"

/* The longest side at which a beam over the whole board does better than beams over its lines. */
enum { WHOLE_BEAM_SIDE = 5 };

/* Offers a solution to `best`. With a `width` of 0 it is a quick one; otherwise beams of that width
 * look for a shorter one. Returns false if the budget stops it. */
bool pz_tiles_solve_line_by_line(const tile_board *board, size_t width, pz_incumbent *best);

#endif
