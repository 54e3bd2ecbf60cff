/* A matrix of costs, for a query that has been set up already. */
#ifndef PZ_GRID_MATRIX_H
#define PZ_GRID_MATRIX_H

#include "grid/queries/query_setup.h"

/* As pz_grid_matrix. False if the budget stops it. */
bool pz_fill_matrix(query_setup *setup, pz_cells sources, pz_cells targets, double *costs);

#endif
