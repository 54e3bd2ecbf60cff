/* Chooses the order of the nodes, and contracts them.
 *
 * A node's priority is low if it has few arcs, if removing it adds few, and if few levels lie below
 * it. The usual priority queue would jump all over a large graph. Instead the nodes are visited in
 * passes, in the order of their numbers, which keeps the work in the cache. Each pass contracts
 * nodes whose priority is below a threshold, but never two neighbours. Priorities start as guesses.
 * The true one is found only for a node below the threshold, by the same witness search that its
 * contraction then uses. */
#include "grid/prepared/hierarchy/contraction.h"

#include <math.h>

#include "grid/prepared/hierarchy/witness_search.h"

enum { PRIORITIES = 4096, CONTRACTED = PRIORITIES };

/* A pass tries this share of the nodes, and contracts those whose true priority is at most SLACK
 * above the threshold. Until a node is tried, one pair of its neighbours in PAIRS_PER_SHORTCUT is
 * taken to need a shortcut. */
enum { PERCENT_TRIED = 30, SLACK = 8, PAIRS_PER_SHORTCUT = 7 };

typedef struct {
    uint32_t original; /* its number in the graph as it was given */
    uint16_t priority; /* as last known, or CONTRACTED */
    uint16_t level;    /* the longest chain of contracted nodes below it */
    bool has_changed;  /* a neighbour has been contracted in this pass */
} node_state;

typedef PZ_ARRAY(arc) arc_array;

typedef struct {
    const contraction_task *task;
    shrinking_graph *graph;
    pz_budget *budget;
    witness_search witnesses;
    node_state *nodes;
    uint32_t remaining;

    contracted_graph *result;
    arc_array kept_arcs[2]; /* until the end, their `to` is an original number */
} contraction;

/* `added` counts an arc of a symmetric graph twice, as the degrees do. */
static uint16_t priority_for(const contraction *c, uint32_t node, int added) {
    int degree = degree_of(c->graph, FORWARD, node) + degree_of(c->graph, BACKWARD, node);
    return (uint16_t)min_int(degree + 2 * added + 4 * c->nodes[node].level, PRIORITIES - 1);
}

static uint16_t guess_priority(const contraction *c, uint32_t node) {
    int pairs =
        degree_of(c->graph, BACKWARD, node) * max_int(degree_of(c->graph, FORWARD, node) - 1, 0);
    return priority_for(c, node, pairs / PAIRS_PER_SHORTCUT);
}

/* Guesses anew for the nodes that have changed, and returns the priority below which PERCENT_TRIED
 * of the remaining nodes lie; -1 if the budget stops it. */
static int begin_pass(contraction *c) {
    uint32_t counts[PRIORITIES + 1] = {0};
    for (uint32_t node = 0; node < c->graph->node_count; node++) {
        node_state *state = &c->nodes[node];
        if (state->has_changed && state->priority != CONTRACTED) {
            state->priority = guess_priority(c, node);
        }
        state->has_changed = false;
        counts[state->priority]++;
        if (!pz_spend(c->budget, 1)) {
            return -1;
        }
    }
    int threshold = 0;
    for (uint64_t below = counts[0]; 100 * below < (uint64_t)c->remaining * PERCENT_TRIED;) {
        below += counts[++threshold];
    }
    return threshold;
}

/* Moves the node's arcs, into the result, and raises the levels of its neighbours. */
static bool keep_arcs(contraction *c, uint32_t node, int direction, uint32_t rank) {
    arc_array *kept = &c->kept_arcs[direction];
    int degree = degree_of(c->graph, direction, node);
    if (!PZ_RESERVE(&c->budget->kept, kept, (size_t)degree)) {
        return false;
    }
    for (int i = 0; i < degree; i++) {
        arc a = arcs_of(c->graph, direction, node)[i];
        node_state *neighbour = &c->nodes[a.to];
        neighbour->level = (uint16_t)max_int(neighbour->level, c->nodes[node].level + 1);
        neighbour->has_changed = true;
        kept->items[kept->count++] = (arc){a.cost, neighbour->original, a.route};
    }
    c->result->up[direction].first[rank + 1] = (uint32_t)kept->count;
    return true;
}

static bool give_next_rank(contraction *c, uint32_t node) {
    uint32_t rank = c->result->node_count - c->remaining--;
    c->task->ranks[c->nodes[node].original] = rank;
    for (int direction = 0; direction < list_count(c->graph); direction++) {
        if (!keep_arcs(c, node, direction, rank)) {
            return false;
        }
    }
    return true;
}

/* The witness search must have just found this node's shortcuts. */
static bool contract(contraction *c, uint32_t node) {
    if (!give_next_rank(c, node)) {
        return false;
    }
    c->nodes[node].priority = CONTRACTED;
    pz_graph_isolate(c->graph, node);
    for (size_t i = 0; i < c->witnesses.shortcuts.count; i++) {
        shortcut s = c->witnesses.shortcuts.items[i];
        route_id route = pz_join_routes(c->task->routes, reversed_route(s.in.route), s.out.route);
        pz_graph_add_arc(c->graph, s.in.to, (arc){s.in.cost + s.out.cost, s.out.to, route});
    }
    return !c->graph->failed && !c->task->routes->failed &&
           pz_spend(c->budget, 32 + 16 * c->witnesses.shortcuts.count);
}

static bool run_pass(contraction *c, int64_t give_up_at) {
    int threshold = begin_pass(c);
    for (uint32_t node = 0; node < c->graph->node_count && c->remaining > c->task->core_size;
         node++) {
        node_state *state = &c->nodes[node];
        if (state->priority > threshold || state->has_changed) {
            continue;
        }
        if (!pz_find_shortcuts(&c->witnesses, node) || pz_work_done(c->budget) > give_up_at) {
            return false;
        }
        int added = (int)c->witnesses.shortcuts.count * (c->graph->is_symmetric ? 2 : 1);
        state->priority = priority_for(c, node, added);
        if (state->priority <= threshold + SLACK && !contract(c, node)) {
            return false;
        }
    }
    return threshold >= 0;
}

/* Closes the gaps that the contracted nodes have left, so that the rest stay close in memory. */
static bool drop_contracted_nodes(contraction *c) {
    uint32_t *numbers = PZ_NEW(c->graph->arena, uint32_t, c->graph->node_count);
    uint32_t count = 0;
    for (uint32_t node = 0; numbers && node < c->graph->node_count; node++) {
        bool remains = c->nodes[node].priority != CONTRACTED;
        numbers[node] = remains ? count : UINT32_MAX;
        c->nodes[count] = c->nodes[node];
        count += remains;
    }
    bool dropped = numbers && pz_graph_renumber(c->graph, numbers, count);
    pz_release(c->graph->arena, numbers);
    return dropped;
}

/* The work for a node keeps rising, about as fast as the nodes grow fewer. So the thirds that are
 * still to come are taken to need most of the last one's work each, and at least twice its work for
 * a node. */
static double work_to_come(const contraction *c, uint32_t contracted, int64_t work) {
    double for_a_node = (double)work / contracted;
    double thirds = log((double)c->remaining / c->task->core_size) / log(1.5);
    return max_double(2 * for_a_node * (c->remaining - c->task->core_size),
                      2.0 / 3 * (double)work * thirds);
}

/* Contracts a third of the nodes at a time, down to the core. It gives up as soon as the rest looks
 * likely to take too long. */
static bool contract_all(contraction *c) {
    int64_t give_up_at = pz_work_done(c->budget) + c->task->most_steps;
    while (c->remaining > c->task->core_size) {
        int64_t work_before = pz_work_done(c->budget);
        uint32_t count_before = c->remaining;
        do {
            if (!run_pass(c, give_up_at)) {
                return false;
            }
            int64_t now = pz_work_done(c->budget);
            uint32_t contracted = count_before - c->remaining;
            bool can_tell = contracted > count_before / 16;
            if (can_tell &&
                work_to_come(c, contracted, now - work_before) > (double)(give_up_at - now)) {
                return false;
            }
        } while (c->remaining > count_before * 2 / 3 && c->remaining > c->task->core_size);
        if (!drop_contracted_nodes(c)) {
            return false;
        }
    }
    return true;
}

static bool keep_core(contraction *c) {
    c->result->first_core = c->result->node_count - c->remaining;
    for (uint32_t node = 0; node < c->graph->node_count; node++) {
        if (!give_next_rank(c, node)) {
            return false;
        }
    }
    return pz_fill_core_table(&c->result->core, c->graph);
}

static bool begin(contraction *c) {
    shrinking_graph *g = c->graph;
    *c->result = (contracted_graph){.node_count = g->node_count, .tolerance = c->task->tolerance};
    for (int direction = 0; direction < list_count(g); direction++) {
        c->result->up[direction].first =
            PZ_NEW_ZEROED(&c->budget->kept, uint32_t, (size_t)g->node_count + 1);
        if (!c->result->up[direction].first) {
            return false;
        }
    }
    c->nodes = PZ_NEW(g->arena, node_state, g->node_count);
    for (uint32_t node = 0; c->nodes && node < g->node_count; node++) {
        c->nodes[node] = (node_state){.original = node, .has_changed = true};
    }
    return c->nodes && pz_witness_search_open(&c->witnesses, g, c->task->tolerance);
}

/* Turns original numbers into ranks, and gives back the arrays' spare room. */
static bool finish(contraction *c) {
    pz_arena *kept = &c->budget->kept;
    for (int direction = 0; direction < list_count(c->graph); direction++) {
        arc_array *arcs = &c->kept_arcs[direction];
        for (size_t i = 0; i < arcs->count; i++) {
            arcs->items[i].to = c->task->ranks[arcs->items[i].to];
            if (!pz_spend(c->budget, 2)) {
                return false;
            }
        }
        arc *fitted = pz_resize(kept, arcs->items, arcs->count, sizeof(arc));
        if (!fitted) {
            return false;
        }
        arcs->items = fitted;
    }
    route_table *routes = c->task->routes;
    uint64_t *words = pz_resize(kept, routes->words.items, routes->words.count, sizeof *words);
    if (words) {
        c->result->route_words = routes->words.items = words;
    }
    return words != NULL;
}

bool pz_contract_graph(const contraction_task *task, contracted_graph *result) {
    contraction c = {.task = task,
                     .graph = task->graph,
                     .budget = task->graph->arena->budget,
                     .remaining = task->graph->node_count,
                     .result = result};
    bool is_done = begin(&c) && contract_all(&c) && keep_core(&c) && finish(&c);
    result->up[FORWARD].arcs = c.kept_arcs[FORWARD].items;
    result->up[BACKWARD].arcs = c.kept_arcs[BACKWARD].items;
    if (c.graph->is_symmetric) {
        result->up[BACKWARD] = result->up[FORWARD];
    }
    return is_done;
}
