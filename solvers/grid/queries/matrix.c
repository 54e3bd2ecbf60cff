/* pz_grid_matrix: the costs between many sources and many targets. It uses a map's hierarchy if
 * it can. Otherwise it sweeps from each cell of the shorter list, until every cell of the other
 * list has been visited. */
#include "grid/queries/matrix.h"

#include <float.h>
#include <math.h>

#include "grid/dijkstra/sweep.h"
#include "grid/prepared/prepared_map.h"

typedef struct {
    query_setup *setup;
    bool backward; /* the sweeps start at the targets */
    pz_cells origins, others;
    cell_values costs; /* of the distinct open cells of `others`, in the current sweep */
    size_t missing;    /* how many of them the sweep has yet to visit */
} matrix_sweeps;

static bool note_cost(void *context, pz_pos cell, double cost) {
    matrix_sweeps *m = context;
    cell_value *entry = cell_values_find(&m->costs, cell);
    if (entry) {
        entry->value = cost;
        m->missing--;
    }
    return m->missing > 0;
}

static bool sweep_from(matrix_sweeps *m, const pz_pos *origin) {
    const terrain *t = &m->setup->terrain;
    const components *connected = usable_components(m->setup->map, t);
    sweep s = {.from = {origin, 1}, .backward = m->backward, .visit = note_cost, .context = m};
    m->missing = 0;
    for (size_t i = 0; i < m->costs.count; i++) {
        pz_pos other = m->costs.items[i].at;
        m->costs.items[i].value = -1;
        if (!connected || are_connected(connected, &t->grid, *origin, other)) {
            m->missing++;
            s.distance = max_int(s.distance, manhattan(*origin, other) + 1);
        }
    }
    pz_budget *budget = m->setup->arena.budget;
    return pz_spend(budget, 4 * m->others.count) && (m->missing == 0 || pz_sweep(budget, t, &s));
}

static bool fill_by_sweeps(query_setup *setup, pz_cells sources, pz_cells targets, double *costs) {
    bool backward = targets.count < sources.count;
    matrix_sweeps m = {.setup = setup,
                       .backward = backward,
                       .origins = backward ? targets : sources,
                       .others = backward ? sources : targets};
    if (!open_cell_set(&m.costs, &setup->arena, &setup->terrain, m.others)) {
        return false;
    }
    for (size_t origin = 0; origin < m.origins.count; origin++) {
        if (!sweep_from(&m, &m.origins.items[origin])) {
            return false;
        }
        for (size_t other = 0; other < m.others.count; other++) {
            const cell_value *entry = cell_values_find(&m.costs, m.others.items[other]);
            size_t at = backward ? other * targets.count + origin : origin * targets.count + other;
            costs[at] = entry ? entry->value : -1;
        }
    }
    return true;
}

/* A hierarchy's sums are not compensated, and there is no path here to replay. They are trees of a
 * few dozen levels, so their error is small. A sum that lies within it of a number of 12 digits is
 * taken to be that number, which is what a replay gives where costs have a few decimals. */
static double without_noise(double cost) {
    double scale = 1;
    while (cost * scale < 1e11 && scale < 1e22) {
        scale *= 10;
    }
    double short_cost = rint(cost * scale) / scale;
    return fabs(short_cost - cost) <= 32 * DBL_EPSILON * cost ? short_cost : cost;
}

/* The shorter list goes into the buckets, so that they stay small. */
static bool fill_by_hierarchy(query_setup *setup, pz_cells sources, pz_cells targets,
                              double *costs) {
    const map_hierarchy *h = setup->map->hierarchy;
    bool from_sources = targets.count <= sources.count;
    pz_cells origins = from_sources ? sources : targets;
    pz_cells others = from_sources ? targets : sources;
    upward_search search = upward_search_in(h, &setup->arena, from_sources ? FORWARD : BACKWARD);
    bucket_table buckets;
    double *line = PZ_NEW(&setup->arena, double, others.count);
    if (!line || !pz_fill_buckets(&buckets, &setup->arena, h, others, !search.direction)) {
        return false;
    }
    for (size_t origin = 0; origin < origins.count; origin++) {
        if (!pz_costs_by_buckets(&buckets, h, &search, origins.items[origin], line)) {
            return false;
        }
        for (size_t other = 0; other < others.count; other++) {
            size_t at =
                from_sources ? origin * targets.count + other : other * targets.count + origin;
            costs[at] = line[other] < INFINITY ? line[other] : -1;
            costs[at] = has_exact_sums(&setup->terrain) ? costs[at] : without_noise(costs[at]);
        }
    }
    return true;
}

/* The work of the sweeps, if the cells are as far apart by path as they are in a straight line. */
static int64_t expected_steps(const terrain *t, pz_cells sources, pz_cells targets) {
    pz_cells origins = targets.count < sources.count ? targets : sources;
    pz_cells others = targets.count < sources.count ? sources : targets;
    int64_t steps = 0;
    for (size_t origin = 0; origin < origins.count; origin++) {
        int furthest = 0;
        for (size_t other = 0; other < others.count; other++) {
            furthest = max_int(furthest, manhattan(origins.items[origin], others.items[other]));
        }
        steps += 2 * expected_sweep_steps(t, furthest);
    }
    return steps;
}

/* The hierarchy's costs hold only without changes, since there are no paths here to check. */
static bool prefers_hierarchy(const query_setup *setup, pz_cells sources, pz_cells targets) {
    const map_hierarchy *h = setup->map ? setup->map->hierarchy : NULL;
    if (!h || setup->terrain.changes.count > 0) {
        return false;
    }
    size_t fewer = sources.count < targets.count ? sources.count : targets.count;
    int64_t steps = h->search_steps * (int64_t)(sources.count + targets.count) +
                    extension_steps(&h->graph) * (int64_t)fewer;
    return steps <= expected_steps(&setup->terrain, sources, targets);
}

bool pz_fill_matrix(query_setup *setup, pz_cells sources, pz_cells targets, double *costs) {
    if (prefers_hierarchy(setup, sources, targets)) {
        return fill_by_hierarchy(setup, sources, targets, costs);
    }
    pz_budget *budget = setup->arena.budget;
    int64_t before = pz_work_done(budget);
    bool filled = fill_by_sweeps(setup, sources, targets, costs);
    if (setup->map && setup->query->avoidable_steps) {
        *setup->query->avoidable_steps += pz_work_done(budget) - before;
    }
    return filled;
}

pz_status pz_grid_matrix(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query,
                         pz_cells sources, pz_cells targets, double *costs) {
    query_setup setup;
    pz_status status =
        pz_set_up_query(&setup, budget, grid, query, (pz_cells[2]){sources, targets});
    if (status == PZ_SOLVED && !pz_fill_matrix(&setup, sources, targets, costs)) {
        status = PZ_UNKNOWN;
    }
    pz_arena_close(&setup.arena);
    return status;
}
