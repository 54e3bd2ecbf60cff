/* The graph of the nodes that have not been contracted yet. map_hierarchy.c fills it from a grid,
 * and contraction.c removes its nodes one by one and adds shortcuts. */
#ifndef PZ_GRID_HIERARCHY_SHRINKING_GRAPH_H
#define PZ_GRID_HIERARCHY_SHRINKING_GRAPH_H

#include "grid/prepared/hierarchy/packed_routes.h"

/* A node has two lists of arcs: those that leave it, and those that enter it. */
typedef enum { FORWARD, BACKWARD } search_direction;

/* In either list, `to` is the node at the other end, and `route` leads from this node to that. */
typedef struct {
    double cost;
    uint32_t to;
    route_id route;
} arc;

/* One node's list: a slice of the graph's pool. */
typedef struct {
    uint32_t first;
    uint16_t count, capacity;
} arc_slice;

typedef struct {
    pz_arena *arena;
    uint32_t node_count;
    bool is_symmetric;    /* every arc costs the same both ways, so the two lists are one */
    arc_slice *slices[2]; /* by direction, then by node */
    PZ_ARRAY(arc) pool;
    bool failed; /* the budget has refused memory, or a node has too many arcs */
} shrinking_graph;

/* Makes a graph with no arcs. False when the budget refuses the memory. */
bool pz_graph_open(shrinking_graph *g, pz_arena *arena, uint32_t node_count, bool is_symmetric);

/* How many lists each node has. */
static inline int list_count(const shrinking_graph *g) {
    return g->is_symmetric ? 1 : 2;
}

/* A node's arcs. The pointer is valid until an arc is added to the graph. */
static inline arc *arcs_of(const shrinking_graph *g, int direction, uint32_t node) {
    return g->pool.items + g->slices[direction][node].first;
}

static inline int degree_of(const shrinking_graph *g, int direction, uint32_t node) {
    return g->slices[direction][node].count;
}

/* Gives one of a node's lists room for so many arcs. */
void pz_graph_reserve(shrinking_graph *g, int direction, uint32_t node, int capacity);

/* Adds an arc to the lists of both its ends, or lowers the cost of the arc that is there. */
void pz_graph_add_arc(shrinking_graph *g, uint32_t from, arc a);

/* Removes all of a node's arcs. */
void pz_graph_isolate(shrinking_graph *g, uint32_t node);

/* Gives the nodes new numbers in the same order, and packs their lists. A node whose new number is
 * `new_count` or more is dropped, and must have no arcs. False if the budget stops it. */
bool pz_graph_renumber(shrinking_graph *g, const uint32_t *new_numbers, uint32_t new_count);

#endif
