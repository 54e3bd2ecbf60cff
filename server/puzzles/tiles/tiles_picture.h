/* Draws a board of sliding tiles for the operation `render`. */
#ifndef PUZZLES_TILES_PICTURE_H
#define PUZZLES_TILES_PICTURE_H

#include "api/output/picture.h"

/* The descriptor's `draw` hook. `puzzle` points to a pz_tiles. */
bool draw_tiles(picture *p, const void *puzzle, const user_solution *solution);

#endif
