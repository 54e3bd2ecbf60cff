/* The descriptor of the weighted grid, for puzzles/list.c. */
#ifndef PUZZLES_GRID_GRID_DESCRIPTOR_H
#define PUZZLES_GRID_GRID_DESCRIPTOR_H

#include "api/puzzle.h"

extern const puzzle_descriptor GRID;

#endif
