/* Turns a grid into a graph for contraction.c, and cells into the seeds of a search. */
#include "grid/prepared/hierarchy/map_hierarchy.h"

#include <math.h>

#include "grid/terrain/octile_line.h"

/* Sums that differ by a smaller share than this are taken to be equal but for rounding. */
#define ROUNDING 0x1p-49

/* Halving the costs of a path's ends loses precision if they can be this much dearer than it. */
enum { WIDEST_RANGE_FOR_HALVES = 256 };

/* A hierarchy is not tried beyond about half a minute of work, and is given up at this many times
 * its forecast, plus a fraction of a second. */
#define MOST_FORECAST_STEPS INT64_C(3000000000)
enum { OVERRUN = 3, SPARE_STEPS = 100000000 };

static bool suits_half_costs(const terrain *t) {
    return t->diagonal == PZ_DIAGONAL_NEVER &&
           (t->whole || t->greatest <= WIDEST_RANGE_FOR_HALVES * t->least);
}

static bool is_symmetric(const terrain *t) {
    return suits_half_costs(t) || t->least == t->greatest;
}

size_t pz_count_nodes(const terrain *t, const bit_planes *planes) {
    if (is_uniform(t)) {
        return pz_count_subgoals(t, planes);
    }
    size_t count = 0;
    size_t cells = grid_cells(&t->grid);
    for (size_t cell = 0; t->grid.costs && cell < cells; cell++) {
        count += t->grid.costs[cell] > 0;
    }
    for (size_t cell = 0; t->grid.byte_costs && cell < cells; cell++) {
        count += t->grid.byte_costs[cell] > 0;
    }
    return count;
}

/* The core's table then takes about 40 bytes for each cell of the grid. */
static uint32_t core_size_for(const terrain *t, size_t nodes) {
    double size = min_double(2 * sqrt((double)grid_cells(&t->grid)), (double)nodes);
    return (uint32_t)min_double(size, MOST_CORE_NODES);
}

/* The figures for a node were measured on grids of random costs and walls. */
pz_grid_forecast pz_forecast_hierarchy(const terrain *t, size_t nodes) {
    int64_t steps = 600;
    size_t bytes = 72;
    if (is_uniform(t)) {
        steps = 2000;
        bytes = 144;
    } else if (t->diagonal != PZ_DIAGONAL_NEVER || !is_symmetric(t)) {
        steps = 1400;
        bytes = 208;
    } else if (t->hex) {
        steps = 900;
        bytes = 104;
    }
    size_t cells = grid_cells(&t->grid);
    size_t cell_steps = is_uniform(t) ? 5 : 1;
    size_t cell_bytes = sizeof(uint32_t) + (is_uniform(t) ? 6 : 0);
    size_t pairs = (size_t)core_size_for(t, nodes) * core_size_for(t, nodes);
    steps =
        steps * (int64_t)nodes + (int64_t)(cell_steps * cells + (is_uniform(t) ? 40 : 32) * pairs);
    return (pz_grid_forecast){.suits = steps <= MOST_FORECAST_STEPS,
                              .steps = steps,
                              .bytes = bytes * nodes + cell_bytes * cells + 10 * pairs};
}

typedef struct {
    map_hierarchy *hierarchy;
    pz_arena scratch;
    shrinking_graph graph;
    route_table routes;
    cell_list cells; /* of the nodes */
    cell_list found;
} builder;

static bool list_open_cells(builder *b) {
    const pz_grid *grid = &b->hierarchy->terrain.grid;
    for (pz_pos at = {0, 0}; at.row < grid->rows; at.row++) {
        for (at.col = 0; at.col < grid->cols; at.col++) {
            if (!pz_spend(b->scratch.budget, 1) ||
                (grid_cost(grid, at) > 0 && !PZ_APPEND(&b->scratch, &b->cells, at))) {
                return false;
            }
        }
    }
    return true;
}

static bool number_nodes(builder *b) {
    map_hierarchy *h = b->hierarchy;
    const pz_grid *grid = &h->terrain.grid;
    bool going = true;
    for (size_t cell = 0; going && cell < grid_cells(grid); cell++) {
        h->node_of_cell[cell] = NO_NODE;
        going = pz_spend_in_loop(b->scratch.budget, cell);
    }
    for (uint32_t node = 0; going && node < b->cells.count; node++) {
        h->node_of_cell[grid_index(grid, b->cells.items[node])] = node;
        going = pz_spend_in_loop(b->scratch.budget, node);
    }
    return going;
}

static uint32_t node_at(const map_hierarchy *h, pz_pos cell) {
    return h->node_of_cell[grid_index(&h->terrain.grid, cell)];
}

static double line_cost(const map_hierarchy *h, pz_pos from, pz_pos to) {
    return open_distance_between(PZ_DIAGONAL_ALWAYS, from, to) * h->terrain.least;
}

static bool add_subgoal_arcs(builder *b, uint32_t node) {
    const map_hierarchy *h = b->hierarchy;
    pz_pos from = b->cells.items[node];
    if (!pz_find_direct_subgoals(&h->subgoals, &b->scratch, from, &b->found)) {
        return false;
    }
    for (size_t i = 0; i < b->found.count; i++) {
        pz_pos to = b->found.items[i];
        if (node_at(h, to) > node) {
            route_id route = pz_add_line_route(&b->routes, from, to);
            pz_graph_add_arc(&b->graph, node, (arc){line_cost(h, from, to), node_at(h, to), route});
        }
    }
    return pz_spend(b->scratch.budget, b->found.count * (8 + b->found.count / 2));
}

/* A diagonal step is left out if two straight ones are cheaper. */
static bool add_cell_arcs(builder *b, uint32_t node) {
    const map_hierarchy *h = b->hierarchy;
    pz_pos from = b->cells.items[node];
    double own = grid_cost(&h->terrain.grid, from);
    double costs[HEADINGS];
    int headings = neighbour_costs(&h->terrain, from, costs);
    for (int heading = 0; heading < headings; heading++) {
        double cost = step_cost(&h->terrain, costs[heading], heading);
        bool is_needed = cost > 0;
        bool is_diagonal = heading >= DIRECTIONS && !h->terrain.hex;
        for (int side = heading; is_diagonal && side <= heading + 1; side++) {
            double beside = costs[side % DIRECTIONS];
            is_needed = is_needed && (beside == 0 || beside + costs[heading] > cost);
        }
        if (is_needed) {
            pz_graph_add_arc(&b->graph, node,
                             (arc){h->has_half_costs ? (own + cost) / 2 : cost,
                                   node_at(h, step_on(h->terrain.hex, from, heading)),
                                   step_route(heading)});
        }
    }
    return pz_spend(b->scratch.budget, 32);
}

static bool fill_graph(builder *b) {
    const map_hierarchy *h = b->hierarchy;
    shrinking_graph *g = &b->graph;
    if (!pz_graph_open(g, &b->scratch, (uint32_t)b->cells.count, is_symmetric(&h->terrain))) {
        return false;
    }
    int most_steps = steps_of(&h->terrain).count;
    bool going = PZ_RESERVE(&b->scratch, &g->pool,
                            b->cells.count * (size_t)(list_count(g) * (most_steps + 2)));
    for (uint32_t node = 0; going && node < g->node_count; node++) {
        for (int direction = 0; direction < list_count(g); direction++) {
            pz_graph_reserve(g, direction, node, most_steps);
        }
        going = pz_spend(b->scratch.budget, 2);
    }
    for (uint32_t node = 0; going && node < g->node_count; node++) {
        going = h->has_subgoals ? add_subgoal_arcs(b, node) : add_cell_arcs(b, node);
        going = going && !g->failed && !b->routes.failed;
    }
    return going && !b->routes.failed;
}

static bool contract_cells(builder *b, int64_t most_steps) {
    map_hierarchy *h = b->hierarchy;
    const contraction_task task = {.graph = &b->graph,
                                   .routes = &b->routes,
                                   .core_size = core_size_for(&h->terrain, b->cells.count),
                                   .tolerance = has_exact_sums(&h->terrain) ? 1 : 1 + ROUNDING,
                                   .most_steps = most_steps,
                                   .ranks = PZ_NEW(&b->scratch, uint32_t, b->cells.count)};
    h->core_cells = PZ_NEW(&b->scratch.budget->kept, pz_pos, task.core_size + 1);
    if (!task.ranks || !h->core_cells || !pz_contract_graph(&task, &h->graph)) {
        return false;
    }
    for (size_t node = 0; node < b->cells.count; node++) {
        h->node_of_cell[grid_index(&h->terrain.grid, b->cells.items[node])] = task.ranks[node];
        if (task.ranks[node] >= h->graph.first_core) {
            h->core_cells[task.ranks[node] - h->graph.first_core] = b->cells.items[node];
        }
        if (!pz_spend_in_loop(b->scratch.budget, node)) {
            return false;
        }
    }
    return true;
}

static bool measure_searches(builder *b) {
    enum { SAMPLES = 8, OVERHEAD_STEPS = 100 };
    map_hierarchy *h = b->hierarchy;
    int64_t before = pz_work_done(b->scratch.budget);
    upward_search search = upward_search_in(h, &b->scratch, FORWARD);
    for (size_t i = 0; b->cells.count > 0 && i < SAMPLES; i++) {
        search.seeds.count = 0;
        pz_pos cell = b->cells.items[b->cells.count * (2 * i + 1) / (2 * SAMPLES + 1)];
        if (!pz_add_seeds(h, &search, cell, 0) || !pz_search_upward(&search)) {
            return false;
        }
        /* Its half of the pairs that a query looks up in the core's table. */
        pz_count_steps(b->scratch.budget, search.core_labels * search.core_labels / 2);
    }
    h->search_steps = OVERHEAD_STEPS + (pz_work_done(b->scratch.budget) - before) / SAMPLES;
    return true;
}

static bool ready_subgoals_for_queries(const builder *b, const bit_planes *planes) {
    const map_hierarchy *h = b->hierarchy;
    const subgoal_core core = subgoal_core_of(h);
    return pz_overlook_dead_ends(&h->subgoals, &h->terrain, planes, b->scratch.budget, &b->cells) &&
           pz_straighten_core_paths(&core, b->scratch.budget);
}

static bool build(builder *b, const bit_planes *planes, size_t nodes) {
    map_hierarchy *h = b->hierarchy;
    pz_arena *kept = &b->scratch.budget->kept;
    h->node_of_cell = PZ_NEW(kept, uint32_t, grid_cells(&h->terrain.grid));
    pz_route_table_open(&b->routes, kept);
    if (!h->node_of_cell || !PZ_RESERVE(&b->scratch, &b->cells, nodes + 1) ||
        !(h->has_subgoals
              ? pz_find_subgoals(&h->subgoals, &h->terrain, planes, &b->scratch, &b->cells)
              : list_open_cells(b))) {
        return false;
    }
    int64_t most_steps = OVERRUN * pz_forecast_hierarchy(&h->terrain, nodes).steps + SPARE_STEPS;
    return number_nodes(b) && fill_graph(b) && contract_cells(b, most_steps) &&
           (!h->has_subgoals || ready_subgoals_for_queries(b, planes)) && measure_searches(b);
}

/* The caller may go on to make other tables under the same budget. */
static void release_parts(builder *b) {
    map_hierarchy *h = b->hierarchy;
    pz_arena *kept = &b->scratch.budget->kept;
    for (int direction = 0; direction < list_count(&b->graph); direction++) {
        pz_release(kept, h->graph.up[direction].first);
        pz_release(kept, h->graph.up[direction].arcs);
    }
    pz_release(kept, h->graph.core.costs);
    pz_release(kept, h->graph.core.previous);
    pz_release(kept, b->routes.words.items);
    pz_release(kept, h->node_of_cell);
    pz_release(kept, h->core_cells);
    pz_release_subgoals(&h->subgoals, kept->budget);
}

const map_hierarchy *pz_build_hierarchy(pz_budget *budget, const terrain *t,
                                        const bit_planes *planes, size_t nodes) {
    map_hierarchy *h = PZ_NEW(&budget->kept, map_hierarchy, 1);
    builder b = {.hierarchy = h, .scratch = pz_arena_open(budget)};
    if (h) {
        *h = (map_hierarchy){
            .terrain = *t, .has_subgoals = is_uniform(t), .has_half_costs = suits_half_costs(t)};
    }
    bool is_built = h && build(&b, planes, nodes);
    pz_arena_close(&b.scratch);
    if (h && !is_built) {
        release_parts(&b);
    }
    return is_built ? h : NULL;
}

static bool add_seed(upward_search *search, seed s) {
    return PZ_APPEND(search->arena, &search->seeds, s);
}

static bool add_subgoal_seeds(const map_hierarchy *h, upward_search *search, pz_pos cell,
                              double cost) {
    cell_list *found = &search->scanned;
    if (!pz_find_direct_subgoals(&h->subgoals, search->arena, cell, found) ||
        !PZ_RESERVE(search->arena, &search->seeds, found->count)) {
        return false;
    }
    for (size_t i = 0; i < found->count; i++) {
        pz_pos subgoal = found->items[i];
        search->seeds.items[search->seeds.count++] =
            (seed){node_at(h, subgoal), cost + line_cost(h, cell, subgoal), subgoal, cell};
    }
    return true;
}

bool pz_add_seeds(const map_hierarchy *h, upward_search *search, pz_pos cell, double cost) {
    double own = grid_cost(&h->terrain.grid, cell);
    if (own == 0) {
        return true;
    }
    if (h->has_subgoals && !is_subgoal(&h->subgoals, cell)) {
        return add_subgoal_seeds(h, search, cell, cost);
    }
    if (h->has_half_costs) {
        cost += search->direction == FORWARD ? -own / 2 : own / 2;
    }
    return add_seed(search, (seed){node_at(h, cell), cost, cell, cell});
}

double pz_cost_with_direct_line(const map_hierarchy *h, pz_pos from, pz_pos to, double best) {
    if (!h->has_subgoals) {
        return best;
    }
    double cost = line_cost(h, from, to);
    bool is_better = cost < best && grid_cost(&h->terrain.grid, from) > 0 &&
                     (is_legal_octile_line(&h->subgoals.steps, from, to) ||
                      is_legal_octile_line(&h->subgoals.steps, to, from));
    return is_better ? cost : best;
}
