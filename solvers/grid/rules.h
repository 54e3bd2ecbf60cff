/* The replay of a path, for a caller that has the query's terrain already. */
#ifndef PZ_GRID_RULES_H
#define PZ_GRID_RULES_H

#include "grid/terrain/move_rules.h"
#include "grid/terrain/step_planes.h"

/* Walks a path, which solves the query if it passes the `via` cells in order and ends on a goal. If
 * the budget stops the replay, it is not legal and has no code. */
pz_replay pz_replay_on(pz_budget *budget, const terrain *t, const pz_grid_query *query,
                       pz_cells path);

/* The same for a path that lists only the ends of its straight runs, on uniform terrain whose legal
 * steps are `steps`. The query must have no `via` cells. */
pz_replay pz_replay_runs(pz_budget *budget, const terrain *t, const step_planes *steps,
                         const pz_grid_query *query, pz_cells path);

#endif
