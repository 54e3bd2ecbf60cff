/* What the grid's property tests share: random grids and queries, and a plain Dijkstra that knows
 * only the rules and uses none of the library's grid code. */
#ifndef GRID_REFERENCE_H
#define GRID_REFERENCE_H

#include "unit.h"

enum { MAX_CELLS = 3600, MAX_LISTED = 12 };

/* A grid, the edits made to its map, and one query with its options. */
typedef struct {
    double costs[MAX_CELLS];
    pz_grid grid;
    double least, greatest, unit; /* how its costs were drawn */
    pz_grid_change edits[2 * MAX_LISTED];
    size_t edit_count;

    pz_pos goals[MAX_LISTED], blocked[MAX_LISTED], via[MAX_LISTED];
    pz_grid_change changes[MAX_LISTED];
    pz_grid_query query;
    double seen[MAX_CELLS]; /* the costs as the query's agent sees them; see apply_options */
} trial;

/* Draws a grid of at most `side` cells a side, or a long thin one, with no edits. */
void choose_random_grid(pz_random *random, trial *t, int side);

pz_pos random_cell(pz_random *random, const pz_grid *grid);

/* Draws a change: a wall, a cost like the grid's own, or now and then one of another kind. */
pz_grid_change random_change(pz_random *random, const trial *t);

/* Draws a query with a random mix of options, mostly under the given rule, and applies them. */
void choose_random_query(pz_random *random, trial *t, pz_diagonal diagonal);

/* Sets `seen` from the grid, the edits, the query and the options. */
void apply_options(trial *t);

/* The cost of a cell in `seen`; 0 outside the grid. */
double seen_cost(const trial *t, int row, int col);

/* The cost of a step by so many rows and columns, or INFINITY if it is not allowed. */
double plain_step_cost(const trial *t, pz_pos from, int down, int right);

/* Fills in the least cost from `start` to each cell, or INFINITY. */
void plain_dijkstra(const trial *t, pz_pos start, double *best);

/* Whether a result equals the reference but for rounding. -1 stands for INFINITY. */
bool is_close(double found, double expected);

#endif
