/* Where a sweep starts, and what it does at each cell. See sweep.h. */
#ifndef PZ_GRID_SWEEP_OPTIONS_H
#define PZ_GRID_SWEEP_OPTIONS_H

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

#endif
