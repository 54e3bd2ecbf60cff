/* The connected components of a grid: a table of a prepared map, with which a query sees at once
 * that walls separate its start from a goal. */
#ifndef PZ_GRID_COMPONENTS_H
#define PZ_GRID_COMPONENTS_H

#include "grid/terrain/terrain.h"

typedef struct {
    uint32_t *by_cell; /* numbered from 1; 0 for a wall */
    uint32_t largest;  /* the one with the most cells; 0 if every cell is a wall */
    pz_pos in_largest; /* one of its cells */
} components;

/* Fills in the table, in the budget's `kept` arena. False if the budget stops it. */
bool pz_find_components(pz_budget *budget, const terrain *t, components *table);

/* Whether two open cells are in the same component. */
static inline bool are_connected(const components *table, const pz_grid *grid, pz_pos a, pz_pos b) {
    return table->by_cell[grid_index(grid, a)] == table->by_cell[grid_index(grid, b)];
}

#endif
