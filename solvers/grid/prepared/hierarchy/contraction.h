/* Builds a contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008) of any graph.
 * map_hierarchy.c calls it with a graph of cells or of subgoals.
 *
 * The nodes are removed one by one, the least important first. Where a node lay on the only
 * cheapest path between two of its neighbours, a shortcut replaces that path, so the distances
 * between the remaining nodes never change. A node's rank is its place in that order. The last
 * nodes are left as a core, whose distances go into a table. Between any two nodes there is then a
 * cheapest path that first rises in rank, perhaps crosses the core, and then falls. So a query need
 * only search upward from both ends, and its answer is optimal. */
#ifndef PZ_GRID_HIERARCHY_CONTRACTION_H
#define PZ_GRID_HIERARCHY_CONTRACTION_H

#include "grid/prepared/hierarchy/core_table.h"

/* For each node, its arcs to or from nodes of higher rank; in the core, all other core nodes. */
typedef struct {
    uint32_t *first; /* by rank, and one more: an index of `arcs` */
    arc *arcs;
} upward_arcs;

/* The arc must exist. */
static inline const arc *arc_between(const upward_arcs *up, uint32_t from, uint32_t to) {
    const arc *a = up->arcs + up->first[from];
    while (a->to != to) {
        a++;
    }
    return a;
}

/* A node's number is its rank. */
typedef struct {
    uint32_t node_count;
    uint32_t first_core; /* the nodes from this one on are the core */
    core_table core;
    double tolerance;  /* see witness_search */
    upward_arcs up[2]; /* by search_direction; the same for a symmetric graph */
    const uint64_t *route_words;
} contracted_graph;

typedef struct {
    shrinking_graph *graph; /* is used up */
    route_table *routes;    /* in the budget's `kept` arena */
    uint32_t core_size;     /* at most MOST_CORE_NODES */
    double tolerance;       /* see witness_search */
    int64_t most_steps;     /* give up if the work looks likely to pass this */
    uint32_t *ranks;        /* receives the rank of each node of the graph */
} contraction_task;

/* Fills in `result`, in the budget's `kept` arena. False if the budget stops it or it gives up;
 * the arrays made so far are then still in `result`, for the caller to release. */
bool pz_contract_graph(const contraction_task *task, contracted_graph *result);

#endif
