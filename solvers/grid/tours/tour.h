/* The cheapest order of some stops between a start and an end: the travelling salesman's path, with
 * costs that may differ by direction. It knows nothing of grids. */
#ifndef PZ_GRID_TOUR_H
#define PZ_GRID_TOUR_H

#include "core/budget_internal.h"

/* Each stop has the same number of nodes, of which a tour passes any one. `costs` is square, with a
 * row and a column for each node, stop after stop. Its last row is from the start, and its last
 * column to the end. Rows from more starts may follow. INFINITY means that there is no way. */
typedef struct {
    size_t stops, nodes_per_stop;
    const double *costs;
} tour_costs;

/* The cheapest tours through every set of stops. */
typedef struct {
    const tour_costs *table;
    size_t width;  /* of a row of the table's costs */
    double *to_go; /* the least cost from a node, through a set of other stops, to the end */
} cheapest_tours;

/* False if the budget stops it, or pz_now_ns passes `give_up_ns`. Time and memory double with each
 * stop. */
bool pz_find_tours(cheapest_tours *tours, pz_arena *arena, const tour_costs *table,
                   int64_t give_up_ns);

/* The least cost from one of the starts, through the stops whose bits are in `set`, to the end. */
double pz_cost_of_tour(const cheapest_tours *tours, size_t start, size_t set);

/* Sets `order` to a cheapest order of all the stops, and returns its cost. It is negative if
 * pz_find_tours fails. Then, and with INFINITY, `order` is as it was. */
double pz_cheapest_tour(pz_arena *arena, const tour_costs *table, int64_t give_up_ns,
                        size_t *order);

/* The next two need one node for each stop, at most PZ_GRID_MAX_STOPS stops, and a way from a to c
 * wherever there are ways from a to b and from b to c. */

/* Sets `order` to a good order, and returns its cost: INFINITY only if no order has a way. It ends
 * early if the budget stops it. */
double pz_good_tour(pz_budget *budget, const tour_costs *table, size_t *order);

/* A proven lower bound on the cost of every order, given that one costs `known`. */
double pz_tour_bound(pz_budget *budget, const tour_costs *table, double known);

#endif
