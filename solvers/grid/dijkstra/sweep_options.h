/* Where a sweep starts, and what it does at each cell. See sweep.h. */
#ifndef PZ_GRID_SWEEP_OPTIONS_H
#define PZ_GRID_SWEEP_OPTIONS_H

#include "grid/path_search.h"

/* Receives a cell and its least cost. Returns false to end the sweep. */
typedef bool cell_visitor_fn(void *context, pz_pos cell, double cost);

/* In place of a heading, for a cell that a link reached. */
enum { ALONG_LINK = NO_HEADING + 1 };

typedef struct {
    pz_cells from; /* those on walls are ignored */
    bool backward; /* find the costs to those cells, not from them */
    cell_visitor_fn *visit;
    void *context;

    /* Optional: about how many rows and columns away the sweep will end. It allows the faster
     * search for small costs, whose time also depends on this distance. It excludes the two options
     * below, and a backward sweep then visits the cells only roughly in order. */
    int distance;

    double unit;       /* optional: each step's cost is rounded down to a multiple of it */
    uint8_t *headings; /* optional, by cell: receives the heading of the step that reached it */
} sweep;

/* Makes a set of those cells that are open. False if the budget stops it. */
static inline bool open_cell_set(cell_values *set, pz_arena *arena, const terrain *t,
                                 pz_cells cells) {
    bool going = cell_values_open(set, arena, cells.count + 1);
    for (size_t i = 0; going && i < cells.count; i++) {
        if (cost_at(t, cells.items[i]) > 0) {
            cell_values_set(set, cells.items[i], 0);
        }
        going = pz_spend(arena->budget, 8);
    }
    return going;
}

static inline bool is_in_cell_set(const cell_values *set, pz_pos cell) {
    return set->count == 1 ? same_cell(cell, set->items[0].at)
                           : cell_values_find(set, cell) != NULL;
}

#endif
