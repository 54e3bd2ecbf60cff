/* Adjacency lists in one pool. A list that outgrows its slice moves to the pool's end, and
 * renumbering reclaims the gaps. */
#include "grid/prepared/hierarchy/shrinking_graph.h"

/* With more arcs at one node, a hierarchy would be no quicker than a plain search. */
enum { MOST_ARCS = 4096 };

bool pz_graph_open(shrinking_graph *g, pz_arena *arena, uint32_t node_count, bool is_symmetric) {
    *g = (shrinking_graph){.arena = arena, .node_count = node_count, .is_symmetric = is_symmetric};
    g->slices[FORWARD] = PZ_NEW_ZEROED(arena, arc_slice, node_count);
    g->slices[BACKWARD] =
        is_symmetric ? g->slices[FORWARD] : PZ_NEW_ZEROED(arena, arc_slice, node_count);
    return g->slices[FORWARD] && g->slices[BACKWARD] && PZ_RESERVE(arena, &g->pool, 1);
}

void pz_graph_reserve(shrinking_graph *g, int direction, uint32_t node, int capacity) {
    arc_slice *slice = &g->slices[direction][node];
    if (capacity > MOST_ARCS || g->pool.count > INT32_MAX ||
        !PZ_RESERVE(g->arena, &g->pool, (size_t)capacity)) {
        g->failed = true;
        return;
    }
    memcpy(g->pool.items + g->pool.count, arcs_of(g, direction, node), slice->count * sizeof(arc));
    slice->first = (uint32_t)g->pool.count;
    slice->capacity = (uint16_t)capacity;
    g->pool.count += (size_t)capacity;
}

static void add_to_list(shrinking_graph *g, int direction, uint32_t node, arc a) {
    arc_slice *slice = &g->slices[direction][node];
    arc *arcs = arcs_of(g, direction, node);
    for (int i = 0; i < slice->count; i++) {
        if (arcs[i].to == a.to) {
            arcs[i] = a.cost < arcs[i].cost ? a : arcs[i];
            return;
        }
    }
    if (slice->count == slice->capacity) {
        pz_graph_reserve(g, direction, node, slice->count + slice->count / 2 + 3);
    }
    if (!g->failed) {
        arcs_of(g, direction, node)[slice->count++] = a;
    }
}

void pz_graph_add_arc(shrinking_graph *g, uint32_t from, arc a) {
    add_to_list(g, FORWARD, from, a);
    add_to_list(g, BACKWARD, a.to, (arc){a.cost, from, reversed_route(a.route)});
}

static void remove_from_list(shrinking_graph *g, int direction, uint32_t node, uint32_t to) {
    arc_slice *slice = &g->slices[direction][node];
    arc *arcs = arcs_of(g, direction, node);
    for (int i = 0; i < slice->count; i++) {
        if (arcs[i].to == to) {
            arcs[i] = arcs[--slice->count];
            return;
        }
    }
}

void pz_graph_isolate(shrinking_graph *g, uint32_t node) {
    for (int direction = 0; direction < list_count(g); direction++) {
        const arc *arcs = arcs_of(g, direction, node);
        for (int i = 0; i < degree_of(g, direction, node); i++) {
            remove_from_list(g, !direction, arcs[i].to, node);
        }
        g->slices[direction][node].count = 0;
    }
}

bool pz_graph_renumber(shrinking_graph *g, const uint32_t *new_numbers, uint32_t new_count) {
    enum { SPARE_ARCS = 2 };
    arc *old_pool = g->pool.items;
    g->pool.items = NULL;
    g->pool.count = g->pool.capacity = 0;
    for (uint32_t node = 0; node < g->node_count; node++) {
        for (int direction = 0; new_numbers[node] < new_count && direction < list_count(g);
             direction++) {
            arc_slice old = g->slices[direction][node];
            uint16_t capacity = (uint16_t)(old.count + SPARE_ARCS);
            if (!PZ_RESERVE(g->arena, &g->pool, capacity) || !g->pool.items ||
                !pz_spend(g->arena->budget, capacity)) {
                return false;
            }
            for (int i = 0; i < old.count; i++) {
                arc a = old_pool[old.first + (size_t)i];
                g->pool.items[g->pool.count + (size_t)i] =
                    (arc){a.cost, new_numbers[a.to], a.route};
            }
            g->slices[direction][new_numbers[node]] =
                (arc_slice){(uint32_t)g->pool.count, old.count, capacity};
            g->pool.count += capacity;
        }
    }
    pz_release(g->arena, old_pool);
    g->node_count = new_count;
    return true;
}
