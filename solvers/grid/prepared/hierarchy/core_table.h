/* The costs between all pairs of nodes in the core of a hierarchy: the highest nodes, which are not
 * contracted. They have so many arcs that contracting them would take most of the preparing, and
 * searching them most of a query; a table replaces both, as in transit node routing (Bast, Funke,
 * Sanders and Schultes, 2007). Nodes here count from the core's first. */
#ifndef PZ_GRID_HIERARCHY_CORE_TABLE_H
#define PZ_GRID_HIERARCHY_CORE_TABLE_H

#include "grid/prepared/hierarchy/shrinking_graph.h"

enum { MOST_CORE_NODES = 2048 };

/* Both arrays have a row for each node that a path starts from. */
typedef struct {
    uint32_t count;
    double *costs;      /* INFINITY where there is no path */
    uint16_t *previous; /* the last node but one of a cheapest path */
} core_table;

/* Fills in the table for all of the graph, in the budget's `kept` arena. False if the budget stops
 * it. */
bool pz_fill_core_table(core_table *table, const shrinking_graph *core);

/* The costs from one node to all. */
static inline const double *core_row(const core_table *table, uint32_t from) {
    return table->costs + (size_t)from * table->count;
}

#endif
