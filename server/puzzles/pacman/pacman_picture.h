/* Draws a Pac-Man map for the operation `render`. */
#ifndef PUZZLES_PACMAN_PICTURE_H
#define PUZZLES_PACMAN_PICTURE_H

#include "api/output/picture.h"

/* The descriptor's `draw` hook. */
bool draw_pacman(picture *p, const void *puzzle, const user_solution *solution);

#endif
