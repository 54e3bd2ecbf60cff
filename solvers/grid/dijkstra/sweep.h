/* A sweep is Dijkstra's search with no goal: it visits cells in order of their least cost until its
 * caller ends it. Matrices, fields, ranges and landmarks are all made by sweeps. */
#ifndef PZ_GRID_SWEEP_H
#define PZ_GRID_SWEEP_H

#include <float.h>

#include "grid/dijkstra/sweep_options.h"

/* Runs a sweep. False if the budget stops it. */
bool pz_sweep(pz_budget *budget, const terrain *t, const sweep *s);

/* Sums that are equal on paper, such as 0.1 + 0.2 and 0.3, can differ by the rounding of their
 * terms. This says whether a sweep's cost is above another by more than that. */
static inline bool is_clearly_dearer(const terrain *t, double cost, double other) {
    return cost > other * (has_exact_sums(t) && has_plain_steps(t) ? 1 : 1 + 3 * DBL_EPSILON);
}

/* About how many steps of work a search among the cells takes to get so many cells away. */
static inline int64_t expected_sweep_steps(const terrain *t, double distance) {
    double cells = min_double(distance * distance, (double)grid_cells(&t->grid) / 2);
    return (int64_t)(cells * (has_small_costs(t) ? 3 : t->diagonal ? 12 : 6));
}

#endif
