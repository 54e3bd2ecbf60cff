/* One Dijkstra's search from each node of the core. */
#include "grid/prepared/hierarchy/core_table.h"

#include <math.h>

#include "core/heap.h"

static bool fill_row(const core_table *table, const shrinking_graph *core, pz_heap *open,
                     uint32_t from) {
    double *costs = table->costs + (size_t)from * table->count;
    uint16_t *previous = table->previous + (size_t)from * table->count;
    for (uint32_t node = 0; node < table->count; node++) {
        costs[node] = INFINITY;
    }
    costs[from] = 0;
    bool going = heap_push(core->arena, open, (heap_entry){priority_of(0), from});
    while (going && open->count > 0) {
        heap_entry next = heap_pop(open);
        uint32_t node = (uint32_t)next.value;
        double cost = cost_of_priority(next.priority);
        int degree = cost == costs[node] ? degree_of(core, FORWARD, node) : 0;
        const arc *arcs = arcs_of(core, FORWARD, node);
        for (int i = 0; going && i < degree; i++) {
            double through = cost + arcs[i].cost;
            if (through < costs[arcs[i].to]) {
                costs[arcs[i].to] = through;
                previous[arcs[i].to] = (uint16_t)node;
                going =
                    heap_push(core->arena, open, (heap_entry){priority_of(through), arcs[i].to});
            }
        }
        going = going && pz_spend(core->arena->budget, 12 + (size_t)degree / 2);
    }
    return going;
}

bool pz_fill_core_table(core_table *table, const shrinking_graph *core) {
    pz_arena *kept = &core->arena->budget->kept;
    size_t pairs = (size_t)core->node_count * core->node_count;
    *table =
        (core_table){core->node_count, PZ_NEW(kept, double, pairs), PZ_NEW(kept, uint16_t, pairs)};
    pz_heap open = {0};
    bool going = table->costs && table->previous;
    for (uint32_t from = 0; going && from < table->count; from++) {
        going = fill_row(table, core, &open, from);
    }
    return going;
}
