/* The grid at the top level of a batch, which its items share. Once their searches have taken
 * enough steps, it goes into the map cache under its id, and map_preparing.h decides when to build
 * tables that speed them up. Later chunks of a job, and later batches with the same grid, reuse
 * those tables. The grid's descriptor calls this; items may run on several threads. */
#ifndef PUZZLES_GRID_SHARED_GRID_H
#define PUZZLES_GRID_SHARED_GRID_H

#include "api/call.h"
#include "puzzles/grid/maps/map_cache.h"
#include "puzzles/grid/maps/map_records.h"

typedef struct shared_grid shared_grid;

/* Makes one for a batch of so many items: from the map that the batch's call holds, if it holds
 * one, and else from `grid`. It becomes the call's `resource`. NULL if the budget stops it. */
shared_grid *shared_grid_new(call *batch, const pz_grid *grid, map_layout layout, size_t items);

/* Makes a second one, at most once, of the grid as a query sees it. NULL if the budget stops it. */
shared_grid *shared_grid_as_seen(call *batch, shared_grid *shared, const pz_grid_query *query);

/* The best version of the grid so far. It is valid until the batch's call is closed. */
const pz_grid_map *shared_grid_map(shared_grid *shared);

/* Reports the `avoidable_steps` of one item, under that item's budget. */
void shared_grid_note_work(shared_grid *shared, pz_budget *budget, int64_t steps);

#endif
