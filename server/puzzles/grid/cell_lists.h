/* Reads the fields of a grid request whose entries are cells with a value: `changes`, `links` and
 * `one_way`. In JSON an entry is an object. In a query string it is the rows and columns and then
 * the value, as in 0,1,5;2,2,0.
 *
 * Like the getters of api/input/fields.h, each returns whether it has set the list. The cells must
 * be inside `grid`, unless that is NULL. */
#ifndef PUZZLES_GRID_CELL_LISTS_H
#define PUZZLES_GRID_CELL_LISTS_H

#include "api/call.h"
#include "puzzled/grid.h"

/* The names of the headings, in the order of pz_heading from PZ_HEADING_LEFT; ends in NULL. */
extern const char *const HEADING_NAMES[];

/* Refuses a cell of the field `name` that is outside the grid. `grid` is NULL if it could not be
 * read; the position's form is still worth checking then. */
bool check_inside(call *c, const pz_grid *grid, const char *name, pz_pos cell);

/* Reads a plain list of cells. */
bool get_cells(call *c, const char *name, const pz_grid *grid, pz_cells *cells);

/* These two set their field of the query, to its default if it is not given. */
void get_blocked(call *c, const pz_grid *grid, pz_grid_query *query);
void get_agent_size(call *c, pz_grid_query *query);

bool get_changes(call *c, const pz_grid *grid, const pz_grid_change **changes, size_t *count);
bool get_links(call *c, const pz_grid *grid, const pz_grid_link **links, size_t *count);

/* The new list starts with the one that it replaces. */
bool get_one_way(call *c, const pz_grid *grid, const pz_grid_one_way **cells, size_t *count);

#endif
