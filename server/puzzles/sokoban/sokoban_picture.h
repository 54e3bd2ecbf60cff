/* Draws a Sokoban level for the operation `render`. The descriptor calls it. */
#ifndef PUZZLES_SOKOBAN_SOKOBAN_PICTURE_H
#define PUZZLES_SOKOBAN_SOKOBAN_PICTURE_H

#include "api/puzzle.h"

/* The descriptor's `draw` hook. In SVG the solution is animated. In text the position after it is
 * drawn below the start. */
bool draw_sokoban(picture *p, const void *puzzle, const user_solution *solution);

#endif
