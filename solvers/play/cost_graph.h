/* Finds the least cost to go from each of many related positions, with few solves.
 *
 * The positions are the nodes of a graph, whose edges are the moves between them. Each node has a
 * lower and an upper bound. A move of cost c from a to b proves that cost(a) <= c + cost(b), so an
 * upper bound spreads against the moves, and a lower bound along them. A solve settles its node,
 * and adds its solution's positions to the graph, which settles those too. */
#ifndef PZ_PLAY_COST_GRAPH_H
#define PZ_PLAY_COST_GRAPH_H

#include "core/state_table.h"
#include "puzzled/play.h"

typedef struct {
    uint32_t from, to;
    uint32_t next_out, next_in; /* of the edges from `from`, and of those to `to`; or NO_STATE */
    double cost;
    char letter;
} pz_cost_edge;

typedef struct {
    pz_arena *arena;
    const pz_game *game;
    pz_state_table nodes;
    PZ_ARRAY(pz_cost_edge) edges;
    PZ_ARRAY(uint32_t) changed; /* the nodes whose bounds have yet to spread */
    uint64_t *key;              /* room for a position, padded with zeros */
    pz_move *moves;
    pz_result failure; /* of a solve that was PZ_INVALID or PZ_FAILED_REPLAY */
} pz_cost_graph;

/* Each function that can fail does so, with false or NO_STATE, only if the budget stops it or it
 * sets `failure`. The bounds stay true. */
bool pz_cost_graph_open(pz_cost_graph *graph, pz_arena *arena, const pz_game *game);

/* Adds a position, and returns its node. */
uint32_t pz_add_position(pz_cost_graph *graph, const void *position);

/* Adds a move from a node and the position after it, and returns that node. If the move is illegal
 * it returns NO_STATE, and `step` has the code. */
uint32_t pz_add_move(pz_cost_graph *graph, uint32_t from, pz_move move, pz_step *step);

/* Records the result of a solve from a node. */
bool pz_add_result(pz_cost_graph *graph, uint32_t node, const pz_result *result);

/* Lets the game bound all the nodes in one search, if it can. */
bool pz_bound_together(pz_cost_graph *graph);

/* Lets the game solve all the open nodes in one search, if it can and there are many. They must all
 * be reachable from the first node. Any that it leaves open can still be solved alone. */
void pz_solve_together(pz_cost_graph *graph);

/* Adds the moves from each of the nodes that is not settled to any other node. */
bool pz_add_cross_moves(pz_cost_graph *graph, const uint32_t *nodes, size_t count);

/* Solves from a node. False unless that settles it. */
bool pz_settle(pz_cost_graph *graph, uint32_t node);

pz_bounds pz_bounds_of(const pz_cost_graph *graph, uint32_t node);

/* Whether `cost` is no more than `other`, but for the rounding of costs with fractions. */
bool pz_is_at_most(double cost, double other);

static inline bool pz_is_settled(const pz_cost_graph *graph, uint32_t node) {
    pz_bounds bounds = pz_bounds_of(graph, node);
    return pz_is_at_most(bounds.upper, bounds.lower);
}

#endif
