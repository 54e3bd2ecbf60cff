/* One half of a query in a contraction hierarchy: the least costs from some seed nodes to every
 * node that can be reached by arcs that rise in rank (or, backward, from those nodes to the seeds).
 * Paths, matrices and lower bounds are all made from such searches. */
#ifndef PZ_GRID_HIERARCHY_UPWARD_SEARCH_H
#define PZ_GRID_HIERARCHY_UPWARD_SEARCH_H

#include <math.h>

#include "core/heap.h"
#include "grid/prepared/hierarchy/contraction.h"

/* A node at which a search starts. */
typedef struct {
    uint32_t node;
    double cost;   /* may be negative */
    pz_pos cell;   /* the node's */
    pz_pos origin; /* the start or goal that it serves; an octile line leads from there to `cell` */
} seed;

/* A node that the search has settled. */
typedef struct {
    double cost;
    uint32_t node;
    uint32_t parent; /* an index of `labels`; or if FROM_SEED is set, an index of `seeds` */
} label;

#define FROM_SEED (UINT32_C(1) << 31)

/* A search's arrays for the highest nodes, from `first` on. A search that finishes leaves them
 * ready for another in the same graph. */
typedef struct {
    uint32_t first;
    double *costs; /* NULL until a search has needed them */
    uint32_t *parents;
    uint64_t *is_reached;
} top_nodes;

typedef struct {
    const contracted_graph *graph;
    search_direction direction;
    pz_arena *arena;
    bool keeps_dominated;   /* the caller has a better way to thin out the labels in the core */
    PZ_ARRAY(seed) seeds;   /* the caller adds these */
    PZ_ARRAY(label) labels; /* the result; those below the core are in order of rank */
    size_t core_labels;     /* how many of them, the last ones, are in the core */

    /* Scratch memory, which another search may take over. */
    top_nodes top;
    cell_list scanned; /* for the caller, while it finds seeds */
} upward_search;

/* Runs the search from its seeds. A node is left out of the labels if it is found not to lie on any
 * cheapest path from them. False if the budget stops it. */
bool pz_search_upward(upward_search *search);

/* The labels at which the search entered the core. It goes no further by itself. */
static inline const label *core_labels_of(const upward_search *search) {
    return search->labels.items + (search->labels.count - search->core_labels);
}

/* The cost along a row of the core's table to a core label, plus the label's own. */
static inline double cost_through(const contracted_graph *graph, uint32_t node, const label *l) {
    return core_row(&graph->core, node - graph->first_core)[l->node - graph->first_core] + l->cost;
}

/* The least cost from a core node, across the core, to the seeds of a backward search. */
static inline double cost_from_core(const upward_search *search, uint32_t node) {
    const label *labels = core_labels_of(search);
    double least = INFINITY;
    for (size_t i = 0; i < search->core_labels; i++) {
        least = min_double(cost_through(search->graph, node, &labels[i]), least);
    }
    return least;
}

/* The core label that gives that cost. The search must have one. */
static inline const label *best_label_from_core(const upward_search *search, uint32_t node) {
    double least = cost_from_core(search, node);
    const label *best = core_labels_of(search);
    while (cost_through(search->graph, node, best) != least) {
        best++;
    }
    return best;
}

/* Gives a finished search a label for every core node, with its least cost, so that it meets any
 * search from the other side at a node. Those labels have no parents. False if the budget stops it.
 */
bool pz_extend_across_core(upward_search *search);

/* About how much work that is, with putting the labels into buckets. */
static inline int64_t extension_steps(const contracted_graph *graph) {
    return 20 * (int64_t)graph->core.count;
}

/* The label of a node, or NULL. The search must have been extended across the core. */
const label *pz_find_label(const upward_search *search, uint32_t node);

/* The seed from which a label was reached. */
const seed *pz_seed_of(const upward_search *search, const label *l);

/* Pushes the routes from a label back to its seed, in that order, each in the direction of travel.
 * False when the budget refuses the memory. */
bool pz_push_routes(const upward_search *search, const label *l, route_list *routes);

/* Likewise for a cheapest path between two core nodes, from its end back to its start. */
bool pz_push_core_routes(const contracted_graph *graph, pz_arena *arena, uint32_t from, uint32_t to,
                         route_list *routes);

#endif
