/* Dijkstra's search from some cells to all the others. */
#ifndef PZ_GRID_SWEEP_H
#define PZ_GRID_SWEEP_H

#include "grid/terrain.h"

typedef struct {
    const pz_pos *from; /* those on walls are passed over */
    size_t count;
    bool backward;                /* find the costs to those cells, not from them */
    const double *most;           /* optional: go no further than this */
    const pz_state_table *wanted; /* optional: the sweep may end once it has these cells */

    double *costs;     /* by cell; -1 where there is no way */
    uint8_t *headings; /* optional, by cell: of the step by which it was reached */
} sweep;

/* False when the budget stops it. */
bool pz_sweep(pz_budget *budget, const terrain *t, const sweep *s);

/* The quick form for small costs: forward from one open cell. `costs` must be all -1. */
bool pz_push_once_sweep(pz_arena *arena, const terrain *t, pz_pos from, double *costs);

#endif
