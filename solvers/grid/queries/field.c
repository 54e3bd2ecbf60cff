/* pz_grid_field: a flow field, made by one backward sweep from the goals. */
#include "grid/dijkstra/sweep.h"
#include "grid/queries/query_setup.h"

typedef struct {
    const terrain *terrain;
    double max_cost;
    double *costs;
} field;

static bool store_cost(void *context, pz_pos cell, double cost) {
    field *f = context;
    if (is_clearly_dearer(f->terrain, cost, f->max_cost)) {
        return false;
    }
    f->costs[grid_index(&f->terrain->grid, cell)] = cost;
    return true;
}

static bool fill_field(pz_budget *budget, const terrain *t, pz_cells goals, field *f,
                       uint8_t *directions) {
    /* By the heading on which the sweep reached a cell: the keypad's digit for the step back. */
    static const char DIGITS[] = "624831795L0";
    enum { NOT_REACHED = ALONG_LINK + 1 };
    size_t cells = grid_cells(&t->grid);
    for (size_t cell = 0; cell < cells; cell++) {
        f->costs[cell] = -1;
        directions[cell] = NOT_REACHED;
        if (!pz_spend_in_loop(budget, cell)) {
            return false;
        }
    }
    const sweep s = {
        .from = goals, .backward = true, .visit = store_cost, .context = f, .headings = directions};
    if (!pz_sweep(budget, t, &s)) {
        return false;
    }
    for (size_t cell = 0; cell < cells; cell++) {
        directions[cell] = (uint8_t)DIGITS[directions[cell]];
        if (!pz_spend_in_loop(budget, cell)) {
            return false;
        }
    }
    return true;
}

pz_status pz_grid_field(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query,
                        double max_cost, double *costs, char *directions) {
    if (!(max_cost >= 0)) {
        return PZ_INVALID;
    }
    query_setup setup;
    pz_cells goals = pz_goals_of(query);
    pz_status status = pz_set_up_query(&setup, budget, grid, query, (pz_cells[2]){goals});
    field f = {.terrain = &setup.terrain, .max_cost = max_cost};
    f.costs = costs;
    if (status == PZ_SOLVED &&
        !fill_field(budget, &setup.terrain, goals, &f, (uint8_t *)directions)) {
        status = PZ_UNKNOWN;
    }
    pz_arena_close(&setup.arena);
    return status;
}
