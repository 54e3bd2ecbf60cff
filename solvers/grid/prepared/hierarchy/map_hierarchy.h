/* The contraction hierarchy of a grid: a table of a prepared map. Its nodes are the subgoals on
 * uniform terrain, and otherwise all the open cells. It knows the grid as it was prepared, without
 * any changes. */
#ifndef PZ_GRID_HIERARCHY_MAP_HIERARCHY_H
#define PZ_GRID_HIERARCHY_MAP_HIERARCHY_H

#include "grid/prepared/hierarchy/core_lines.h"
#include "grid/prepared/hierarchy/subgoals.h"
#include "grid/prepared/hierarchy/upward_search.h"
#include "grid/terrain/terrain.h"

#define NO_NODE UINT32_MAX

typedef struct {
    terrain terrain;
    contracted_graph graph;
    uint32_t *node_of_cell; /* a rank, or NO_NODE */
    pz_pos *core_cells;     /* the cells of the core's nodes, from its first */
    bool has_subgoals;
    subgoal_planes subgoals;

    /* Without diagonals, an arc can be given half the cost of each of its two cells. That makes the
     * graph symmetric, and halves the work and the memory. A path then lacks half the cost of its
     * last cell, and has half of its first cell's too many. */
    bool has_half_costs;

    int64_t search_steps; /* the work of a typical upward search */
} map_hierarchy;

/* How many nodes the hierarchy of a terrain would have. `planes` are needed if it is uniform. */
size_t pz_count_nodes(const terrain *t, const bit_planes *planes);

/* Forecasts the hierarchy of a terrain with so many nodes. */
pz_grid_forecast pz_forecast_hierarchy(const terrain *t, size_t nodes);

/* Builds it in the budget's `kept` arena. NULL if the budget stops it, or if the terrain turns out
 * to need much more work than was forecast. */
const map_hierarchy *pz_build_hierarchy(pz_budget *budget, const terrain *t,
                                        const bit_planes *planes, size_t nodes);

static inline subgoal_core subgoal_core_of(const map_hierarchy *h) {
    return (subgoal_core){&h->graph, h->core_cells, &h->subgoals.steps, h->terrain.least};
}

/* Makes an upward search with no seeds yet. */
static inline upward_search upward_search_in(const map_hierarchy *h, pz_arena *arena,
                                             search_direction direction) {
    return (upward_search){.graph = &h->graph, .direction = direction, .arena = arena};
}

/* Adds the seeds of a start or goal, at `cost` more than they would have. A wall has none. After
 * the search, a forward and a backward label of one node add up to the true cost of a path. False
 * if the budget stops it. */
bool pz_add_seeds(const map_hierarchy *h, upward_search *search, pz_pos cell, double cost);

/* With subgoals, a path that is one octile line, from either end, passes no node. This is its
 * cost if that is below `best` and the line is legal, and else `best`. */
double pz_cost_with_direct_line(const map_hierarchy *h, pz_pos from, pz_pos to, double best);

#endif
