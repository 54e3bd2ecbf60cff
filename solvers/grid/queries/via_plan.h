/* What must be decided about the `via` cells before the legs between them can be searched one by
 * one: their order, and what it costs later to arrive at each on this or that heading. */
#ifndef PZ_GRID_VIA_PLAN_H
#define PZ_GRID_VIA_PLAN_H

#include "grid/dijkstra/move_graph.h"
#include "grid/queries/query_setup.h"

typedef struct {
    pz_cells via;  /* in the order of the path; as given if no order has a path */
    size_t *order; /* with PZ_VIA_BEST, their indices in the query; in the budget's `kept` arena */
    bool is_unproven;        /* another order may be cheaper */
    double lower_bound;      /* if so, on the cost of every order */
    side_costs *final_costs; /* with a turn cost, for each leg that ends on a `via` cell */
} via_plan;

/* False if the budget stops it. */
bool pz_plan_via(query_setup *setup, via_plan *plan);

/* Sets `final_costs` anew, for a path through the plan's cells to these goals. False if the budget
 * stops it. */
bool pz_find_final_costs(query_setup *setup, via_plan *plan, pz_cells goals);

#endif
