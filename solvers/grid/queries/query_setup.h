/* The first step of every public query function: checks the arguments that they share, and makes
 * the terrain that the query sees. */
#ifndef PZ_GRID_QUERY_SETUP_H
#define PZ_GRID_QUERY_SETUP_H

#include "grid/terrain/bit_planes.h"
#include "grid/terrain/move_rules.h"

typedef struct {
    pz_arena arena; /* scratch memory for the whole query; the caller closes it */
    const pz_grid_query *query;
    terrain terrain;
    const pz_grid_map
        *map; /* NULL unless its tables suit this query's moves, agent and algorithm */
    bit_planes packed_rows; /* `by_rows` of the terrain's grid, if measuring it has made that */
    pz_reason fault;        /* after PZ_INVALID */
} query_setup;

/* Returns PZ_SOLVED if the query can run, PZ_INVALID, or PZ_UNKNOWN if the budget stops it.
 * `lists` are the cells of the query that must be inside the grid, apart from `blocked` and `via`.
 * The arena is opened in every case. */
pz_status pz_set_up_query(query_setup *setup, pz_budget *budget, const pz_grid *grid,
                          const pz_grid_query *query, const pz_cells lists[2]);

#endif
