/* Costs between many cells, by one sweep a source. */
#include "grid/sweep.h"

static pz_status status_of(bool done) {
    return done ? PZ_SOLVED : PZ_UNKNOWN;
}

/* PZ_SOLVED if all is ready. */
static pz_status open_terrain(terrain *t, pz_arena *arena, const pz_grid *grid,
                              const pz_grid_query *query) {
    if (pz_check_grid(grid, query->blocked, query->blocked_count).code) {
        return PZ_INVALID;
    }
    if (!pz_begin_search(arena->budget) || !pz_terrain_open(t, arena, grid, query, true) ||
        !pz_survey(t, arena->budget)) {
        return PZ_UNKNOWN;
    }
    return is_valid_cost(t->greatest) ? PZ_SOLVED : PZ_INVALID;
}

static bool fill_matrix(pz_arena *arena, const terrain *t, pz_cells sources, pz_cells targets,
                        double *matrix) {
    pz_state_table wanted = {0};
    sweep s = {.count = 1, .wanted = &wanted, .costs = PZ_NEW(arena, double, grid_cells(&t->grid))};
    bool swept = s.costs && pz_cell_set_open(&wanted, arena, targets.items, targets.count);
    for (size_t source = 0; swept && source < sources.count && targets.count > 0; source++) {
        s.from = &sources.items[source];
        swept = pz_sweep(arena->budget, t, &s) && pz_spend(arena->budget, targets.count);
        for (size_t target = 0; swept && target < targets.count; target++) {
            *matrix++ = s.costs[grid_index(&t->grid, targets.items[target])];
        }
    }
    return swept;
}

pz_status pz_grid_matrix(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query,
                         pz_cells sources, pz_cells targets, double *costs) {
    if (pz_check_grid(grid, sources.items, sources.count).code ||
        pz_check_grid(grid, targets.items, targets.count).code) {
        return PZ_INVALID;
    }
    pz_arena scratch = pz_arena_open(budget);
    terrain t;
    pz_status status = open_terrain(&t, &scratch, grid, query);
    status = status == PZ_SOLVED ? status_of(fill_matrix(&scratch, &t, sources, targets, costs))
                                 : status;
    pz_arena_close(&scratch);
    return status;
}

static bool fill_field(pz_budget *budget, const terrain *t, const sweep *s) {
    /* By the heading that reached a cell: the key for the step back. */
    static const char KEYS[] = "624831795";
    bool swept = pz_sweep(budget, t, s);
    for (size_t cell = 0; swept && cell < grid_cells(&t->grid); cell++) {
        s->headings[cell] = (uint8_t)(s->costs[cell] < 0 ? '0' : KEYS[s->headings[cell]]);
        swept = pz_spend(budget, 1);
    }
    return swept;
}

pz_status pz_grid_field(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query,
                        double max_cost, double *costs, char *directions) {
    pz_cells goals = pz_goals_of(query);
    if (pz_check_grid(grid, goals.items, goals.count).code || !(max_cost >= 0)) {
        return PZ_INVALID;
    }
    pz_arena scratch = pz_arena_open(budget);
    terrain t;
    pz_status status = open_terrain(&t, &scratch, grid, query);
    sweep s = {.from = goals.items, .count = goals.count, .backward = true, .most = &max_cost};
    s.costs = costs;
    s.headings = (uint8_t *)directions;
    status = status == PZ_SOLVED ? status_of(fill_field(budget, &t, &s)) : status;
    pz_arena_close(&scratch);
    return status;
}
