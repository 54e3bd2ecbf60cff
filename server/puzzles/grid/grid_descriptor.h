/* What the grid's operations share. */
#ifndef PUZZLES_GRID_GRID_DESCRIPTOR_H
#define PUZZLES_GRID_GRID_DESCRIPTOR_H

#include "api/puzzle.h"
#include "puzzled/grid.h"

/* Where the board is enough, a start or goal that was not given is PZ_NO_CELL. */
typedef struct {
    const pz_grid *grid;
    const pz_grid_map *map; /* NULL unless the grid has been prepared */
    pz_grid_query query;
} grid_puzzle;

/* In the order of pz_diagonal. */
extern const char *const DIAGONALS[];

/* A list of cells, which must all be inside the grid. */
bool get_cells(call *c, const char *name, const pz_grid *grid, pz_cells *cells);

extern const puzzle_descriptor GRID;

/* The descriptor's `draw` hook. */
bool draw_grid(picture *p, const void *puzzle, const user_solution *a);

extern const operation ADD_MAP, GET_PREPARED_MAP, DELETE_MAP, MATRIX, FIELD;

#endif
