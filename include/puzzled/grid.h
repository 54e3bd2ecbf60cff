/* Cheapest paths on a weighted grid. Entering a cell costs its value, the start is not paid, and
 * 0 is a wall. Sums are doubles, so whole costs are exact up to 2^53. */
#ifndef PUZZLED_GRID_H
#define PUZZLED_GRID_H

#include "puzzled/result.h"
#include "puzzled/text.h"

PZ_BEGIN_DECLS

#define PZ_GRID_MAX_CELLS 16777216
#define PZ_GRID_MAX_COST 1e9

/* A view of the caller's costs, row after row. Set one of the two arrays. */
typedef struct {
    int rows, cols;
    const double *costs;
    const uint8_t *byte_costs;
} pz_grid;

/* The least cost from start to goal, or -1. With -1, errno is 0 when there is no path, EINVAL
 * when the arguments are no puzzle, and ENOMEM when memory ran out. */
double pz_a_star_cost(const pz_grid *grid, pz_pos start, pz_pos goal);

typedef enum {
    PZ_GRID_AUTO, /* the fastest exact method for the grid */
    PZ_GRID_ASTAR /* textbook A* with the Manhattan distance */
} pz_grid_algorithm;

typedef struct {
    pz_pos start, goal;
    pz_grid_algorithm algorithm;
} pz_grid_query;

pz_result pz_grid_solve(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query);

pz_replay pz_grid_replay(const pz_grid *grid, const pz_grid_query *query, const pz_pos *path,
                         size_t path_length);

/* Reads rows of digits, or numbers between commas, semicolons or blanks. NULL on failure. */
const pz_grid *pz_grid_read(pz_budget *budget, pz_text text, const pz_read_options *options,
                            pz_report *report);

/* Builds a grid from a format of the caller's own: checks every cost and the length of every
 * row, and keeps a byte a cell for as long as the costs allow. Its fields are private. */
typedef struct {
    pz_budget *budget;
    pz_report *report;
    int rows, cols;
    uint8_t *byte_costs;
    double *costs;
    size_t row, col; /* of the next cell */
    bool failed;
} pz_grid_builder;

/* False, with no memory taken, when the grid is empty or past the limit. */
bool pz_grid_begin(pz_grid_builder *builder, pz_budget *budget, size_t rows, size_t cols,
                   pz_report *report);
void pz_grid_add(pz_grid_builder *builder, double cost);
void pz_grid_add_bytes(pz_grid_builder *builder, const uint8_t *costs, size_t count);

/* Takes the place of a cell that holds no number. `what` completes "The cell is ...". */
void pz_grid_add_fault(pz_grid_builder *builder, const char *code, const char *what);

/* False when there is no use in going on: the budget has stopped, or the report is full. */
bool pz_grid_end_row(pz_grid_builder *builder);

/* NULL if anything went wrong. */
const pz_grid *pz_grid_finish(pz_grid_builder *builder);

PZ_END_DECLS

#endif
