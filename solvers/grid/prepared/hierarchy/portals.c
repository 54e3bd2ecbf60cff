/* Lists the portals, and finds the costs between them by the Floyd-Warshall algorithm. */
#include "grid/prepared/hierarchy/portals.h"

static bool is_lowered(const terrain *t, cell_value change) {
    return is_lower_cost(change.value, grid_cost(&t->grid, change.at));
}

size_t pz_count_portals(const terrain *t) {
    size_t count = 0;
    for (size_t i = 0; i < t->changes.count; i++) {
        count += is_lowered(t, t->changes.items[i]) ? 1 + (size_t)steps_of(t).count : 0;
    }
    return count;
}

static void add_portal(portals *p, pz_pos *cells, const terrain *t, pz_pos cell) {
    if (cost_at(t, cell) > 0 && !cell_values_find(&p->indices, cell)) {
        cell_values_set(&p->indices, cell, (double)p->cells.count);
        cells[p->cells.count++] = cell;
    }
}

static bool list_portals(portals *p, pz_arena *arena, const terrain *t) {
    size_t most = pz_count_portals(t);
    pz_pos *cells = PZ_NEW(arena, pz_pos, most);
    if (!cells || !cell_values_open(&p->indices, arena, most)) {
        return false;
    }
    p->cells = (pz_cells){cells, 0};
    for (size_t i = 0; i < t->changes.count; i++) {
        if (is_lowered(t, t->changes.items[i])) {
            add_portal(p, cells, t, t->changes.items[i].at);
            for (int step = 0; step < steps_of(t).count; step++) {
                add_portal(p, cells, t,
                           step_on(t->hex, t->changes.items[i].at, steps_of(t).headings[step]));
            }
        }
    }
    return true;
}

/* Fills one portal's row with the old paths from it, and with its steps where they are cheaper. */
static bool fill_row(portals *p, const map_hierarchy *h, const terrain *t, upward_search *search,
                     size_t from) {
    double *costs = p->costs + from * p->cells.count;
    portal_hop *hops = p->hops + from * p->cells.count;
    if (!pz_costs_by_buckets(&p->buckets[FORWARD], h, search, p->cells.items[from], costs)) {
        return false;
    }
    for (size_t to = 0; to < p->cells.count; to++) {
        hops[to] = (portal_hop){(uint16_t)to, false};
    }
    costs[from] = 0;
    double entered[HEADINGS];
    int headings = neighbour_costs(t, p->cells.items[from], entered);
    for (int heading = 0; heading < headings; heading++) {
        const cell_value *index =
            cell_values_find(&p->indices, step_on(t->hex, p->cells.items[from], heading));
        double cost = step_cost(t, entered[heading], heading);
        if (index && cost > 0 && cost <= costs[(size_t)index->value]) {
            costs[(size_t)index->value] = cost;
            hops[(size_t)index->value].is_step = true;
        }
    }
    return true;
}

static bool close_transitively(portals *p, pz_budget *budget) {
    size_t count = p->cells.count;
    for (size_t middle = 0; middle < count; middle++) {
        const double *onward = p->costs + middle * count;
        for (size_t from = 0; from < count; from++) {
            double *costs = p->costs + from * count;
            portal_hop *hops = p->hops + from * count;
            double to_middle = costs[middle];
            for (size_t to = 0; to < count; to++) {
                if (to_middle + onward[to] < costs[to]) {
                    costs[to] = to_middle + onward[to];
                    hops[to] = hops[middle];
                }
            }
            if (!pz_spend(budget, 1 + count / 4)) {
                return false;
            }
        }
    }
    return true;
}

const portals *pz_find_portals(pz_arena *arena, const map_hierarchy *h, const terrain *t) {
    portals *p = PZ_NEW(arena, portals, 1);
    if (!p || !list_portals(p, arena, t) ||
        !pz_fill_buckets(&p->buckets[FORWARD], arena, h, p->cells, BACKWARD) ||
        !pz_fill_buckets(&p->buckets[BACKWARD], arena, h, p->cells, FORWARD)) {
        return NULL;
    }
    size_t count = p->cells.count;
    p->costs = PZ_NEW(arena, double, count *count);
    p->hops = PZ_NEW(arena, portal_hop, count * count);
    pz_arena scratch = pz_arena_open(arena->budget);
    upward_search search = upward_search_in(h, &scratch, FORWARD);
    bool going = p->costs && p->hops;
    for (size_t from = 0; going && from < count; from++) {
        going = fill_row(p, h, t, &search, from);
    }
    pz_arena_close(&scratch);
    return going && close_transitively(p, arena->budget) ? p : NULL;
}

bool pz_costs_of_portals(const portals *p, const map_hierarchy *h, const upward_search *search,
                         pz_cells origins, double *costs) {
    if (!pz_read_buckets(&p->buckets[search->direction], h, search, origins, costs)) {
        return false;
    }
    /* An origin that was a wall has no seeds, but is a portal itself. */
    for (size_t i = 0; p->indices.items && i < origins.count; i++) {
        const cell_value *index = cell_values_find(&p->indices, origins.items[i]);
        if (index) {
            costs[(size_t)index->value] = 0;
        }
    }
    return true;
}
