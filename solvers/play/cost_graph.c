/* The graph of related positions. Bounds spread from a queue of changed nodes, as in Bellman-Ford.
 */
#include "play/cost_graph.h"

#include <math.h>

#include "core/budget_internal.h"
#include "play/aside.h"

/* Costs with fractions that are equal on paper differ by less than this share of their size. */
#define ROUNDING 1e-12

typedef struct {
    pz_bounds bounds;
    uint32_t first_out, first_in;
    bool is_queued;
} node_data;

bool pz_is_at_most(double cost, double other) {
    bool is_whole = other >= 1 / ROUNDING && other == floor(other);
    return cost <= other * (is_whole ? 1 : 1 + ROUNDING);
}

static node_data *data_of(const pz_cost_graph *graph, uint32_t node) {
    return state_data(&graph->nodes, node);
}

pz_bounds pz_bounds_of(const pz_cost_graph *graph, uint32_t node) {
    return data_of(graph, node)->bounds;
}

bool pz_cost_graph_open(pz_cost_graph *graph, pz_arena *arena, const pz_game *game) {
    size_t words = game->position_size / sizeof(uint64_t) + 1;
    *graph = (pz_cost_graph){.arena = arena,
                             .game = game,
                             .key = PZ_NEW_ZEROED(arena, uint64_t, words),
                             .moves = PZ_NEW(arena, pz_move, game->most_moves)};
    return graph->key && graph->moves &&
           pz_state_table_init(&graph->nodes, arena, words, sizeof(node_data));
}

/* ---- Bounds ---- */

static bool enqueue(pz_cost_graph *graph, uint32_t node) {
    node_data *data = data_of(graph, node);
    data->is_queued = data->is_queued || PZ_APPEND(graph->arena, &graph->changed, node);
    return data->is_queued;
}

static bool narrow(pz_cost_graph *graph, uint32_t node, pz_bounds bounds) {
    pz_bounds *own = &data_of(graph, node)->bounds;
    bool is_news = bounds.lower > own->lower || bounds.upper < own->upper;
    *own = (pz_bounds){fmax(own->lower, bounds.lower), fmin(own->upper, bounds.upper)};
    return !is_news || enqueue(graph, node);
}

/* A settled node is left alone, so that rounding can't keep the queue going. */
static bool relax(pz_cost_graph *graph, uint32_t number) {
    const pz_cost_edge *edge = &graph->edges.items[number];
    pz_bounds before = {0, pz_bounds_of(graph, edge->to).upper + edge->cost};
    pz_bounds after = {pz_bounds_of(graph, edge->from).lower - edge->cost, INFINITY};
    return (pz_is_settled(graph, edge->from) || narrow(graph, edge->from, before)) &&
           (pz_is_settled(graph, edge->to) || narrow(graph, edge->to, after));
}

/* It does not poll, so that what was proven before a deadline reaches every node. */
static bool spread_bounds(pz_cost_graph *graph) {
    const pz_cost_edge *edges = graph->edges.items;
    bool has_memory = true;
    for (size_t i = 0; i < graph->changed.count; i++) {
        node_data *data = data_of(graph, graph->changed.items[i]);
        data->is_queued = false;
        for (uint32_t e = data->first_out; has_memory && e != NO_STATE; e = edges[e].next_out) {
            has_memory = relax(graph, e);
        }
        for (uint32_t e = data->first_in; has_memory && e != NO_STATE; e = edges[e].next_in) {
            has_memory = relax(graph, e);
        }
    }
    pz_count_steps(graph->arena->budget, 8 * graph->changed.count);
    graph->changed.count = 0;
    return has_memory;
}

/* ---- Nodes and edges ---- */

static uint32_t add_key(pz_cost_graph *graph) {
    uint32_t hash = state_hash(&graph->nodes, graph->key);
    uint32_t node = state_find(&graph->nodes, graph->key, hash);
    if (node != NO_STATE) {
        return node;
    }
    node = pz_state_table_add(&graph->nodes, graph->key, hash);
    if (node == NO_STATE) {
        return node;
    }
    bool is_solved = graph->game->rules->is_solved(graph->game, graph->key);
    *data_of(graph, node) = (node_data){{0, is_solved ? 0 : INFINITY}, NO_STATE, NO_STATE, false};
    return node;
}

uint32_t pz_add_position(pz_cost_graph *graph, const void *position) {
    memcpy(graph->key, position, graph->game->position_size);
    return add_key(graph);
}

static bool add_edge(pz_cost_graph *graph, uint32_t from, uint32_t to, const pz_step *step) {
    node_data *tail = data_of(graph, from);
    node_data *head = data_of(graph, to);
    for (uint32_t e = tail->first_out; e != NO_STATE; e = graph->edges.items[e].next_out) {
        if (graph->edges.items[e].to == to && graph->edges.items[e].cost <= step->cost) {
            return true;
        }
    }
    pz_cost_edge edge = {from, to, tail->first_out, head->first_in, step->cost, step->move.letter};
    if (!PZ_APPEND(graph->arena, &graph->edges, edge)) {
        return false;
    }
    tail->first_out = head->first_in = (uint32_t)graph->edges.count - 1;
    return relax(graph, tail->first_out);
}

/* Leaves the position after the move in the graph's `key`. */
static pz_step step_from(pz_cost_graph *graph, uint32_t from, pz_move move) {
    const pz_game *game = graph->game;
    memcpy(graph->key, state_key(&graph->nodes, from), game->position_size);
    pz_count_steps(graph->arena->budget, 16 + graph->nodes.key_words);
    return game->rules->make_move(graph->arena->budget, game, graph->key, move);
}

static uint32_t add_step(pz_cost_graph *graph, uint32_t from, pz_move move, pz_step *step) {
    *step = step_from(graph, from, move);
    uint32_t to = step->legal ? add_key(graph) : NO_STATE;
    return to != NO_STATE && add_edge(graph, from, to, step) ? to : NO_STATE;
}

uint32_t pz_add_move(pz_cost_graph *graph, uint32_t from, pz_move move, pz_step *step) {
    *step = (pz_step){0};
    return pz_spend(graph->arena->budget, 1) ? add_step(graph, from, move, step) : NO_STATE;
}

static bool add_cross_moves_from(pz_cost_graph *graph, uint32_t from) {
    size_t count = pz_list_moves(graph->game, state_key(&graph->nodes, from), graph->moves);
    for (size_t i = 0; i < count; i++) {
        pz_step step = step_from(graph, from, graph->moves[i]);
        if (!step.legal) {
            continue;
        }
        uint32_t to = state_find(&graph->nodes, graph->key, state_hash(&graph->nodes, graph->key));
        if (to != NO_STATE && !add_edge(graph, from, to, &step)) {
            return false;
        }
    }
    return pz_spend(graph->arena->budget, 1);
}

bool pz_add_cross_moves(pz_cost_graph *graph, const uint32_t *nodes, size_t count) {
    bool goes_on = spread_bounds(graph);
    for (size_t i = 0; goes_on && i < count; i++) {
        bool is_beside_open =
            !pz_is_settled(graph, nodes[i]) || (i > 0 && !pz_is_settled(graph, nodes[i - 1]));
        goes_on = !is_beside_open || add_cross_moves_from(graph, nodes[i]);
    }
    return spread_bounds(graph) && goes_on;
}

/* ---- Solves ---- */

bool pz_add_result(pz_cost_graph *graph, uint32_t node, const pz_result *result) {
    if (result->status == PZ_INVALID || result->status == PZ_FAILED_REPLAY) {
        graph->failure = *result;
        return false;
    }
    pz_bounds bounds = {result->lower_bound, result->optimal ? result->cost : INFINITY};
    if (result->status == PZ_UNSOLVABLE || result->optimal) {
        bounds.lower = bounds.upper;
    }
    bool goes_on = narrow(graph, node, bounds);
    pz_moves moves = result->status == PZ_SOLVED ? pz_moves_of(graph->game, result) : (pz_moves){0};
    for (size_t i = 0; goes_on && i < moves.count; i++) {
        node = add_step(graph, node, pz_move_at(moves, i), &(pz_step){0});
        goes_on = node != NO_STATE;
    }
    return spread_bounds(graph) && goes_on;
}

bool pz_bound_together(pz_cost_graph *graph) {
    const pz_game *game = graph->game;
    if (!game->rules->bound_costs_to_go) {
        return spread_bounds(graph);
    }
    size_t count = graph->nodes.count;
    const void **positions = PZ_NEW(graph->arena, const void *, count);
    pz_bounds *bounds = PZ_NEW(graph->arena, pz_bounds, count);
    if (!spread_bounds(graph) || !positions || !bounds) {
        return false;
    }
    for (uint32_t node = 0; node < count; node++) {
        positions[node] = state_key(&graph->nodes, node);
        bounds[node] = pz_bounds_of(graph, node);
    }
    bool goes_on =
        game->rules->bound_costs_to_go(graph->arena->budget, game, positions, count, bounds);
    for (uint32_t node = 0; node < count; node++) {
        goes_on = narrow(graph, node, bounds[node]) && goes_on;
    }
    return spread_bounds(graph) && goes_on;
}

typedef struct {
    pz_cost_graph *graph;
    const uint32_t *nodes;
} open_nodes;

/* The search gives only the lower bound. The upper comes from a replay, as far as a settled node.
 */
static bool add_proof(void *context, size_t index, double cost, pz_moves solution) {
    const open_nodes *open = context;
    pz_cost_graph *graph = open->graph;
    uint32_t node = open->nodes[index];
    bool goes_on = narrow(graph, node, (pz_bounds){cost, INFINITY});
    for (size_t i = 0; goes_on && i < solution.count && !pz_is_settled(graph, node); i++) {
        node = add_step(graph, node, pz_move_at(solution, i), &(pz_step){0});
        goes_on = node != NO_STATE;
    }
    return spread_bounds(graph) && goes_on;
}

void pz_solve_together(pz_cost_graph *graph) {
    enum { FEWEST_NODES = 8 };
    const pz_game *game = graph->game;
    if (!game->rules->solve_together) {
        return;
    }
    uint32_t *nodes = PZ_NEW(graph->arena, uint32_t, graph->nodes.count);
    const void **positions = PZ_NEW(graph->arena, const void *, graph->nodes.count);
    size_t count = 0;
    for (uint32_t node = 0; nodes && positions && node < graph->nodes.count; node++) {
        nodes[count] = node;
        positions[count] = state_key(&graph->nodes, node);
        count += !pz_is_settled(graph, node);
    }
    if (count >= FEWEST_NODES) {
        game->rules->solve_together(graph->arena->budget, game, state_key(&graph->nodes, 0),
                                    positions, count, add_proof, &(open_nodes){graph, nodes});
    }
}

/* A move from a node that keeps to its upper bound, and lowers it; NULL if there is none. */
static const pz_cost_edge *best_edge_from(const pz_cost_graph *graph, uint32_t node) {
    const node_data *data = data_of(graph, node);
    for (uint32_t e = data->first_out; e != NO_STATE; e = graph->edges.items[e].next_out) {
        const pz_cost_edge *edge = &graph->edges.items[e];
        double rest = pz_bounds_of(graph, edge->to).upper;
        if (rest < data->bounds.upper && rest + edge->cost <= data->bounds.upper) {
            return edge;
        }
    }
    return NULL;
}

/* The letters of the best solution in the graph; NULL if it has none. */
static char *known_solution(pz_cost_graph *graph, uint32_t node) {
    PZ_ARRAY(char) letters = {0};
    for (const pz_cost_edge *edge; (edge = best_edge_from(graph, node)); node = edge->to) {
        if (!PZ_APPEND(graph->arena, &letters, edge->letter)) {
            return NULL;
        }
    }
    bool is_whole = graph->game->rules->is_solved(graph->game, state_key(&graph->nodes, node));
    return is_whole && PZ_APPEND(graph->arena, &letters, '\0') ? letters.items : NULL;
}

bool pz_settle(pz_cost_graph *graph, uint32_t node) {
    if (pz_is_settled(graph, node)) {
        return true;
    }
    pz_budget *budget = graph->arena->budget;
    char *known = graph->game->rules->improve ? known_solution(graph, node) : NULL;
    pz_result result = pz_solve_aside(budget, graph->game, state_key(&graph->nodes, node),
                                      PZ_BEST_SOLUTION, known);
    pz_release(graph->arena, known);
    return pz_add_result(graph, node, &result) && pz_is_settled(graph, node);
}
