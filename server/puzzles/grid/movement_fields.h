/* The fields of a grid request that say how the mover moves. */
#ifndef PUZZLES_GRID_MOVEMENT_FIELDS_H
#define PUZZLES_GRID_MOVEMENT_FIELDS_H

#include "api/call.h"
#include "puzzled/grid.h"

/* Their names, for an operation's list of fields. */
#define MOVEMENT_FIELDS "diagonal", "hex", "links", "one_way", "turn_cost", "heading"

/* The names of the values of pz_diagonal and of pz_hex, in order; each list ends in NULL. */
extern const char *const DIAGONALS[];
extern const char *const HEX_LAYOUTS[];

/* Reads `diagonal` and `hex`, over what the query has from its file or map. */
void read_layout(call *c, pz_grid_query *query);

/* Reads the other fields and `via_order`, into a query that is complete but for them. It refuses a
 * combination that has no meaning. `grid` is NULL if it could not be read. */
void read_movement(call *c, const pz_grid *grid, pz_grid_query *query);

/* For `validate`: writes what a file can say about movement, if the query has it. */
void write_movement(buffer *out, const pz_grid_query *query);

#endif
