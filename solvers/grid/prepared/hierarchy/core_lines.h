/* Straightens the paths across the core of a subgoal graph. Its arcs hug every stair of a slanting
 * wall, so one octile line can often replace several. A path then takes fewer look-ups to write
 * out, and has fewer runs to replay. A legal line is a shortest path, so no cost changes. */
#ifndef PZ_GRID_HIERARCHY_CORE_LINES_H
#define PZ_GRID_HIERARCHY_CORE_LINES_H

#include "grid/prepared/hierarchy/contraction.h"
#include "grid/terrain/step_planes.h"

/* The core, and where it lies on the grid. */
typedef struct {
    const contracted_graph *graph;
    const pz_pos *cells; /* of its nodes, from its first */
    const step_planes *steps;
    double cell_cost;
} subgoal_core;

/* Rewrites the `previous` of the core's table, which only the next function can then read. False if
 * the budget stops it. */
bool pz_straighten_core_paths(const subgoal_core *core, pz_budget *budget);

/* Extends a path by the runs from one core node, on which it ends, to another. `stack` is empty and
 * in `scratch`, as for pz_unpack_routes. False if the budget stops it. */
bool pz_append_core_lines(const subgoal_core *core, uint32_t from, uint32_t to, pz_arena *scratch,
                          route_list *stack, cell_list *path);

#endif
