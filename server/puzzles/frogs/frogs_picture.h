/* Draws a row of frogs for the operation `render`. */
#ifndef PUZZLES_FROGS_PICTURE_H
#define PUZZLES_FROGS_PICTURE_H

#include "api/output/picture.h"

/* The descriptor's `draw` hook. */
bool draw_frogs(picture *p, const void *puzzle, const user_solution *solution);

#endif
