/* Finds the shortcuts that removing a node needs.
 *
 * For two neighbours u and w of the node, a witness is a path from u to w that avoids the node and
 * costs no more than going through it. Without one, a shortcut from u to w must keep their
 * distance. The search for witnesses is cut short, which can only add shortcuts that are not
 * needed. */
#ifndef PZ_GRID_HIERARCHY_WITNESS_SEARCH_H
#define PZ_GRID_HIERARCHY_WITNESS_SEARCH_H

#include "grid/prepared/hierarchy/shrinking_graph.h"

/* The two arcs that a shortcut replaces, as the removed node's lists have them. */
typedef struct {
    arc in, out;
} shortcut;

/* A neighbour that has no witness yet. */
typedef struct {
    arc out;
    double allowed;  /* the most that a witness may cost */
    double last_arc; /* the cheapest arc into it from any other node */
} witness_target;

/* A node, each time that its cost has been lowered. */
typedef struct {
    double cost;
    uint32_t node;
} reached_node;

typedef struct {
    shrinking_graph *graph;
    double tolerance; /* 1, or a little more if equal sums may differ by rounding */
    double *costs;    /* by node; INFINITY between searches */
    PZ_ARRAY(reached_node) queue;
    PZ_ARRAY(witness_target) neighbours, targets;
    PZ_ARRAY(shortcut) shortcuts; /* the result */
} witness_search;

/* False when the budget refuses the memory. */
bool pz_witness_search_open(witness_search *w, shrinking_graph *graph, double tolerance);

/* Sets `shortcuts` for one node. False if the budget stops it. */
bool pz_find_shortcuts(witness_search *w, uint32_t node);

#endif
