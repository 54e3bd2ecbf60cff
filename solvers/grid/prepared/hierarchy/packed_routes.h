/* The steps that each arc of a contraction hierarchy stands for. contraction.c joins the routes of
 * two arcs when it makes a shortcut, and a query unpacks the routes of the arcs on its path.
 *
 * A route is one word in a table: up to 19 steps, or one octile line, or a pair of other
 * routes. Packing short routes whole means that unpacking reads memory only every few steps. */
#ifndef PZ_GRID_HIERARCHY_PACKED_ROUTES_H
#define PZ_GRID_HIERARCHY_PACKED_ROUTES_H

#include "grid/terrain/hexagons.h"

/* Twice an index of the table, plus 1 if the route is to be walked from its end to its start. */
typedef uint32_t route_id;

typedef struct {
    pz_arena *arena;
    PZ_ARRAY(uint64_t) words;
    bool failed; /* the budget has refused memory; ids returned since then mean nothing */
} route_table;

typedef PZ_ARRAY(route_id) route_list;

/* Makes a table that has the routes of the eight single steps. */
void pz_route_table_open(route_table *table, pz_arena *arena);

/* The route of one step. */
static inline route_id step_route(int heading) {
    return 2 * (route_id)heading;
}

/* The same route in the other direction. */
static inline route_id reversed_route(route_id route) {
    return route ^ 1;
}

/* Adds the route of the octile line between two cells. */
route_id pz_add_line_route(route_table *table, pz_pos from, pz_pos to);

/* Adds the route that follows `first` and then `second`. */
route_id pz_join_routes(route_table *table, route_id first, route_id second);

/* Walks routes from the last cell of `path`, and appends the cells to it in the budget's `kept`
 * arena; of a line, only the ends of its runs. `stack` has the routes with the first one on top, is
 * in `scratch`, and is emptied. False if the budget stops it. */
bool pz_unpack_routes(const uint64_t *words, pz_hex hex, pz_arena *scratch, route_list *stack,
                      cell_list *path);

#endif
