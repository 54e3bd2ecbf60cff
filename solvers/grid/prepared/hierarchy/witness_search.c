/* A small search from each neighbour that has an arc into the node. Witnesses have few arcs, so it
 * takes the nodes first in, first out, as Bellman-Ford does: that is quicker here than a heap. */
#include "grid/prepared/hierarchy/witness_search.h"

#include <math.h>

/* A search that is cut short adds shortcuts, which slow all later searches. So this is generous. */
enum { MOST_EXPANDED = 500 };

bool pz_witness_search_open(witness_search *w, shrinking_graph *graph, double tolerance) {
    *w = (witness_search){.graph = graph, .tolerance = tolerance};
    w->costs = PZ_NEW(graph->arena, double, graph->node_count);
    for (uint32_t node = 0; w->costs && node < graph->node_count; node++) {
        w->costs[node] = INFINITY;
    }
    return w->costs != NULL;
}

/* Drops the targets that have a witness. Returns the greatest cost at which expanding a node could
 * still lead to a witness, or -1. */
static inline double drop_witnessed_targets(witness_search *w) {
    witness_target *targets = w->targets.items;
    size_t kept = 0;
    double radius = -1;
    for (size_t i = 0; i < w->targets.count; i++) {
        witness_target target = targets[i];
        bool is_open = w->costs[target.out.to] > target.allowed;
        targets[kept] = target;
        kept += is_open;
        radius = max_double(radius, is_open ? target.allowed - target.last_arc : -1);
    }
    w->targets.count = kept;
    return radius;
}

/* Whether an arc lowers a cost is unpredictable, so the loop has no branch on it. */
static inline bool relax_arcs(witness_search *w, reached_node from) {
    const shrinking_graph *g = w->graph;
    const arc *arcs = arcs_of(g, FORWARD, from.node);
    size_t degree = (size_t)degree_of(g, FORWARD, from.node);
    if (!PZ_RESERVE(g->arena, &w->queue, degree)) {
        return false;
    }
    double *costs = w->costs;
    reached_node *end = w->queue.items + w->queue.count;
    for (size_t i = 0; i < degree; i++) {
        uint32_t to = arcs[i].to;
        double old = costs[to];
        double through = from.cost + arcs[i].cost;
        costs[to] = min_double(through, old);
        *end = (reached_node){through, to};
        end += through < old;
    }
    w->queue.count = (size_t)(end - w->queue.items);
    pz_count_steps(g->arena->budget, 4 + degree / 2);
    return true;
}

/* Searches until no target can get a witness any more, and leaves in `targets` those without. */
static bool search_from(witness_search *w, uint32_t source) {
    w->costs[source] = 0;
    w->queue.count = 0;
    bool going = PZ_APPEND(w->graph->arena, &w->queue, ((reached_node){0, source}));
    double radius = drop_witnessed_targets(w);
    int expanded = 0;
    for (size_t i = 0; going && i < w->queue.count && radius >= 0 && expanded < MOST_EXPANDED;
         i++) {
        reached_node next = w->queue.items[i];
        if ((next.cost <= radius) & (next.cost == w->costs[next.node])) {
            going = relax_arcs(w, next);
            radius = expanded++ % 2 == 0 ? drop_witnessed_targets(w) : radius;
        }
    }
    drop_witnessed_targets(w);
    w->costs[source] = INFINITY;
    for (size_t i = 0; i < w->queue.count; i++) {
        w->costs[w->queue.items[i].node] = INFINITY;
    }
    return going;
}

static void list_neighbours(witness_search *w, uint32_t node) {
    const shrinking_graph *g = w->graph;
    w->neighbours.count = (size_t)degree_of(g, FORWARD, node);
    for (size_t i = 0; i < w->neighbours.count; i++) {
        arc out = arcs_of(g, FORWARD, node)[i];
        const arc *entering = arcs_of(g, BACKWARD, out.to);
        double cheapest = INFINITY;
        for (int k = 0; k < degree_of(g, BACKWARD, out.to); k++) {
            cheapest = min_double(cheapest, entering[k].to == node ? INFINITY : entering[k].cost);
        }
        w->neighbours.items[i] = (witness_target){.out = out, .last_arc = cheapest};
    }
}

/* In a symmetric graph, a pair of neighbours is tried from the first of the two alone. */
static bool find_shortcuts_from(witness_search *w, arc in, size_t first_target) {
    w->targets.count = 0;
    for (size_t i = first_target; i < w->neighbours.count; i++) {
        witness_target target = w->neighbours.items[i];
        target.allowed = (in.cost + target.out.cost) * w->tolerance;
        w->targets.items[w->targets.count++] = target;
    }
    if (!search_from(w, in.to) || !PZ_RESERVE(w->graph->arena, &w->shortcuts, w->targets.count)) {
        return false;
    }
    for (size_t i = 0; i < w->targets.count; i++) {
        w->shortcuts.items[w->shortcuts.count++] = (shortcut){in, w->targets.items[i].out};
    }
    return pz_spend(w->graph->arena->budget, 8 + w->neighbours.count);
}

bool pz_find_shortcuts(witness_search *w, uint32_t node) {
    const shrinking_graph *g = w->graph;
    size_t out_degree = (size_t)degree_of(g, FORWARD, node);
    w->shortcuts.count = w->neighbours.count = w->targets.count = 0;
    if (!PZ_RESERVE(g->arena, &w->neighbours, out_degree) ||
        !PZ_RESERVE(g->arena, &w->targets, out_degree)) {
        return false;
    }
    list_neighbours(w, node);
    w->costs[node] = -1; /* no path can improve on this, so none goes through the node */
    bool going = true;
    for (int i = 0; going && i < degree_of(g, BACKWARD, node); i++) {
        going = find_shortcuts_from(w, arcs_of(g, BACKWARD, node)[i],
                                    g->is_symmetric ? (size_t)i + 1 : 0);
    }
    w->costs[node] = INFINITY;
    return going;
}
