/* Checks a query's arguments, and makes its terrain. */
#include "grid/queries/query_setup.h"

#include "grid/prepared/prepared_map.h"

static pz_reason check_cells(const pz_grid *grid, const pz_grid_query *query,
                             const pz_cells lists[2]) {
    const pz_cells all[] = {
        lists[0], lists[1], {query->blocked, query->blocked_count}, {query->via, query->via_count}};
    pz_reason fault = pz_check_changes(grid, query->changes, query->change_count);
    for (size_t i = 0; !fault.code && i < sizeof all / sizeof *all; i++) {
        if (all[i].count > 0) {
            fault = pz_check_grid(grid, all[i].items, all[i].count);
        }
    }
    return fault.code ? fault : pz_check_movement(grid, query);
}

/* With diagonals, a grid is often uniform, and will then be searched as bits. Packing them shows
 * whether it is in the same pass. On a thin grid, their margins would outweigh them. */
static bool measure_grid(query_setup *setup) {
    enum { LEAST_SIDE = 128 };
    const pz_grid_query *query = setup->query;
    terrain *t = &setup->terrain;
    bool may_pack = query->diagonal && query->agent_size <= 1 && t->grid.byte_costs &&
                    min_int(t->grid.rows, t->grid.cols) >= LEAST_SIDE;
    double cost = may_pack ? cost_at(t, query->start) : 0;
    if (cost > 0 && pz_pack_rows(&setup->packed_rows, &setup->arena, &t->grid, cost)) {
        t->least = t->greatest = cost;
        t->whole = true;
        return true;
    }
    pz_budget *budget = setup->arena.budget;
    return budget->stopped_by == PZ_NOT_STOPPED && pz_measure_costs(t, budget);
}

pz_status pz_set_up_query(query_setup *setup, pz_budget *budget, const pz_grid *grid,
                          const pz_grid_query *query, const pz_cells lists[2]) {
    setup->arena = pz_arena_open(budget);
    setup->query = query;
    setup->packed_rows = (bit_planes){0};
    const pz_grid_map *map = query->map;
    terrain *t = &setup->terrain;
    *t = map ? map->terrain : (terrain){.grid = *grid};
    setup->fault = check_cells(&t->grid, query, lists);
    if (setup->fault.code) {
        return PZ_INVALID;
    }
    if (!pz_begin_search(budget) || (!map && !measure_grid(setup))) {
        return PZ_UNKNOWN;
    }
    if (!is_valid_cost(t->greatest)) {
        setup->fault = (pz_reason){.code = "cost_out_of_range",
                                   .detail = "A cost is not a number from 0 to 1e9."};
        return PZ_INVALID;
    }
    bool has_same_steps = query->diagonal == t->diagonal && query->hex == t->hex;
    if (!pz_apply_query(t, &setup->arena, query)) {
        return PZ_UNKNOWN;
    }
    if (is_tiny_cost(t->least)) {
        setup->fault = (pz_reason){.code = "cost_out_of_range",
                                   .detail = "A cost is above 0, but below the least, 1e-300."};
        return PZ_INVALID;
    }
    bool tables_suit = has_same_steps && has_plain_steps(t) && query->agent_size <= 1 &&
                       query->algorithm == PZ_GRID_AUTO;
    setup->map = tables_suit ? map : NULL;
    return PZ_SOLVED;
}
