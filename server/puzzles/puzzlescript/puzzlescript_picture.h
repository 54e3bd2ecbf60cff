/* Draws a PuzzleScript level for the operation `render`. */
#ifndef PUZZLES_PUZZLESCRIPT_PICTURE_H
#define PUZZLES_PUZZLESCRIPT_PICTURE_H

#include "api/output/picture.h"

/* The descriptor's `draw` hook. */
bool draw_puzzlescript(picture *p, const void *puzzle, const user_solution *solution);

#endif
