/* The grid's descriptor, with its own routes and its picture. */
#ifndef PUZZLES_GRID_GRID_OPERATIONS_H
#define PUZZLES_GRID_GRID_OPERATIONS_H

#include "api/puzzle.h"

extern const puzzle_descriptor GRID;

/* In table_operations.c. */
extern const operation MATRIX, FIELD, RANGE;

/* In map_operations.c. */
extern const operation ADD_MAP, GET_PREPARED_MAP, DELETE_MAP;

/* The descriptor's `draw` hook, in grid_picture.c. */
bool draw_grid(picture *p, const void *self, const user_solution *solution);

#endif
