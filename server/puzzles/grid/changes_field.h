/* Reads the field `changes` of a grid request: new costs for some cells. */
#ifndef PUZZLES_GRID_CHANGES_FIELD_H
#define PUZZLES_GRID_CHANGES_FIELD_H

#include "api/call.h"
#include "puzzled/grid.h"

/* Reads a JSON list of {"at": position, "cost": n}, or in a query string a text of row,col,cost
 * triples. Like the getters of api/input/fields.h, it returns whether it has set the list. It
 * checks the costs, but not whether the cells are inside the grid. */
bool get_changes(call *c, const pz_grid_change **changes, size_t *count);

#endif
