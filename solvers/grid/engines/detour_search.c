/* A node's cost to the goal is the least of its label in the backward search, and of going up an
 * arc and on from there. It is computed when A* first asks for it, and remembered. */
#include "grid/engines/detour_search.h"

#include <math.h>

#include "grid/engines/path_engines.h"
#include "grid/terrain/cell_pages.h"

/* A node whose cost is being computed. */
typedef struct {
    uint32_t node;
    uint32_t next_arc;
    double cost;
} pending_node;

typedef struct {
    const map_hierarchy *hierarchy;
    const portals *portals;
    const double *portal_costs;
    upward_search backward;
    cell_pages known; /* by node: 0, or 1 + the priority_of its cost */
    PZ_ARRAY(pending_node) stack;
} potentials;

static uint64_t known_word(const potentials *p, uint32_t node) {
    const uint64_t *page = page_of(&p->known, node);
    return page ? page[node % PAGE_CELLS] : 0;
}

static bool push_node(potentials *p, uint32_t node) {
    const label *down = pz_find_label(&p->backward, node);
    const contracted_graph *graph = &p->hierarchy->graph;
    /* A core node's label is final, so it starts past its last arc. */
    pending_node pending = {node, graph->up[FORWARD].first[node + (node >= graph->first_core)],
                            down ? down->cost : INFINITY};
    return pz_spend(p->known.arena->budget, 24) && PZ_APPEND(p->known.arena, &p->stack, pending);
}

/* Works on the top of the stack until it is finished, or needs another node first. */
static bool advance(potentials *p) {
    const upward_arcs *up = &p->hierarchy->graph.up[FORWARD];
    pending_node *top = &p->stack.items[p->stack.count - 1];
    for (uint32_t end = up->first[top->node + 1]; top->next_arc < end; top->next_arc++) {
        const arc *a = &up->arcs[top->next_arc];
        uint64_t word = known_word(p, a->to);
        if (word == 0) {
            return push_node(p, a->to);
        }
        top->cost = min_double(top->cost, a->cost + cost_of_priority(word - 1));
    }
    uint64_t *page = touch_page(&p->known, top->node);
    if (page) {
        page[top->node % PAGE_CELLS] = 1 + priority_of(top->cost);
        p->stack.count--;
    }
    return page != NULL;
}

static double potential_of(void *context, pz_pos cell) {
    potentials *p = context;
    const map_hierarchy *h = p->hierarchy;
    uint32_t node = h->node_of_cell[grid_index(&h->terrain.grid, cell)];
    if (node == NO_NODE) { /* an opened wall */
        const cell_value *index = p->portals ? cell_values_find(&p->portals->indices, cell) : NULL;
        return index ? p->portal_costs[(size_t)index->value] : 0;
    }
    bool going = known_word(p, node) != 0 || push_node(p, node);
    while (going && p->stack.count > 0) {
        going = advance(p);
    }
    if (!going) {
        return -1;
    }
    double surplus = h->has_half_costs ? grid_cost(&h->terrain.grid, cell) / 2 : 0;
    return max_double(cost_of_priority(known_word(p, node) - 1) - surplus, 0);
}

static bool search_backward(potentials *p, pz_cells goals) {
    bool going = true;
    for (size_t i = 0; going && i < goals.count; i++) {
        going = pz_add_seeds(p->hierarchy, &p->backward, goals.items[i], 0);
    }
    for (size_t i = 0; going && p->portals && i < p->portals->cells.count; i++) {
        if (p->portal_costs[i] < INFINITY) {
            going = pz_add_seeds(p->hierarchy, &p->backward, p->portals->cells.items[i],
                                 p->portal_costs[i]);
        }
    }
    return going && pz_search_upward(&p->backward) && pz_extend_across_core(&p->backward);
}

search_end pz_search_detour(path_search *search, const map_hierarchy *h, const portals *p,
                            const double *portal_costs) {
    potentials state = {.hierarchy = h,
                        .portals = p,
                        .portal_costs = portal_costs,
                        .backward = upward_search_in(h, search->arena, BACKWARD)};
    if (!cell_pages_open(&state.known, search->arena, h->graph.node_count,
                         PAGE_CELLS * sizeof(uint64_t)) ||
        !search_backward(&state, search->goals)) {
        return SEARCH_STOPPED;
    }
    return pz_grid_astar_with_bound(search, potential_of, &state);
}
