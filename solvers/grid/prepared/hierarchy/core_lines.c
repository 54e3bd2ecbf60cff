/* A row of the table is a tree of paths to its own node, since the graph is symmetric. Each node's
 * link is moved up past its parent's, if a line leads that far. */
#include "grid/prepared/hierarchy/core_lines.h"

#include <math.h>

#include "grid/terrain/octile_line.h"
#include "grid/terrain/terrain.h"

/* A link is a node of the core, and says how to get there: by the octile line, by the line from
 * there walked backward, or with neither bit by an arc. */
enum { NODE_BITS = MOST_CORE_NODES - 1, BY_LINE = MOST_CORE_NODES, BY_LINE_BACK = 2 * BY_LINE };
_Static_assert((MOST_CORE_NODES & NODE_BITS) == 0 && BY_LINE_BACK < UINT16_MAX, "a link has room");

/* The link from one node to another that is on its path, if that can be a line; else 0. The costs
 * rule most out sooner than the steps would. */
static unsigned line_link(const subgoal_core *core, const double *costs, unsigned from,
                          unsigned to) {
    pz_pos start = core->cells[from];
    pz_pos end = core->cells[to];
    double length = open_distance_between(PZ_DIAGONAL_ALWAYS, start, end);
    if (costs[from] - costs[to] > (length + 0.01) * core->cell_cost) {
        return 0;
    }
    if (is_legal_octile_line(core->steps, start, end)) {
        return to | BY_LINE;
    }
    return is_legal_octile_line(core->steps, end, start) ? to | BY_LINE_BACK : 0;
}

static void straighten_row(const subgoal_core *core, uint32_t root) {
    const core_table *table = &core->graph->core;
    const double *costs = core_row(table, root);
    uint16_t *links = table->previous + (size_t)root * table->count;
    bool is_done[MOST_CORE_NODES] = {false};
    uint16_t waiting[MOST_CORE_NODES]; /* each for the next, which is its parent */
    is_done[root] = true;
    for (uint32_t first = 0; first < table->count; first++) {
        size_t count = 0;
        for (uint32_t node = first; !is_done[node] && costs[node] < INFINITY; node = links[node]) {
            waiting[count++] = (uint16_t)node;
            is_done[node] = true;
        }
        while (count > 0) {
            unsigned node = waiting[--count];
            unsigned parent = links[node];
            unsigned link =
                parent == root ? 0 : line_link(core, costs, node, links[parent] & NODE_BITS);
            link = link ? link : line_link(core, costs, node, parent);
            links[node] = (uint16_t)(link ? link : parent);
        }
    }
}

bool pz_straighten_core_paths(const subgoal_core *core, pz_budget *budget) {
    bool going = true;
    for (uint32_t root = 0; going && root < core->graph->core.count; root++) {
        straighten_row(core, root);
        going = pz_spend(budget, 8 * (size_t)core->graph->core.count);
    }
    return going;
}

bool pz_append_core_lines(const subgoal_core *core, uint32_t from, uint32_t to, pz_arena *scratch,
                          route_list *stack, cell_list *path) {
    const contracted_graph *graph = core->graph;
    const uint16_t *links =
        graph->core.previous + (size_t)(to - graph->first_core) * graph->core.count;
    bool going = true;
    while (going && from != to) {
        unsigned link = links[from - graph->first_core];
        uint32_t next = graph->first_core + (link & NODE_BITS);
        if (link & (BY_LINE | BY_LINE_BACK)) {
            going = append_octile_line(&scratch->budget->kept, path, core->cells[link & NODE_BITS],
                                       link & BY_LINE_BACK);
        } else {
            going =
                PZ_APPEND(scratch, stack, arc_between(&graph->up[FORWARD], from, next)->route) &&
                pz_unpack_routes(graph->route_words, PZ_HEX_NONE, scratch, stack, path);
        }
        from = next;
    }
    return going;
}
