/* A sweep is Dijkstra's search with no goal: it visits cells in order of their least cost until its
 * caller ends it. Matrices, fields, ranges and landmarks are all made by sweeps. */
#ifndef PZ_GRID_SWEEP_H
#define PZ_GRID_SWEEP_H

#include "grid/dijkstra/bucket_dijkstra.h"

/* In place of a heading, for a cell that a link reached. */
enum { ALONG_LINK = NO_HEADING + 1 };

typedef struct {
    pz_cells from; /* those on walls are ignored */
    bool backward; /* find the costs to those cells, not from them */
    cell_visitor_fn *visit;
    void *context;

    /* Optional: about how many rows and columns away the sweep will end. It allows the faster
     * bucket queue, whose time also depends on this distance. It excludes the two options below,
     * and a backward sweep then visits the cells only roughly in order. */
    int distance;

    double unit;       /* optional: each step's cost is rounded down to a multiple of it */
    uint8_t *headings; /* optional, by cell: receives the heading of the step that reached it */
} sweep;

/* Runs a sweep. False if the budget stops it. */
bool pz_sweep(pz_budget *budget, const terrain *t, const sweep *s);

/* About how many steps of work a search among the cells takes to get so many cells away. */
static inline int64_t expected_sweep_steps(const terrain *t, double distance) {
    double cells = min_double(distance * distance, (double)grid_cells(&t->grid) / 2);
    return (int64_t)(cells * (has_small_costs(t) ? 3 : 24));
}

#endif
