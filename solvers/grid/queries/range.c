/* pz_grid_range: the cells within a cost of the start, by a sweep that ends at that cost. */
#include "grid/dijkstra/sweep.h"
#include "grid/queries/query_setup.h"

typedef struct {
    pz_arena *kept;
    double max_cost;
    const terrain *terrain;
    PZ_ARRAY(pz_grid_reached) cells;
    size_t first_of_tie; /* the cells from here on have the same cost */
    bool failed;
} range;

static int by_row_and_column(const void *a, const void *b) {
    uint64_t one = cell_key(((const pz_grid_reached *)a)->at);
    uint64_t other = cell_key(((const pz_grid_reached *)b)->at);
    return (one > other) - (one < other);
}

static void sort_tie(range *r) {
    size_t count = r->cells.count - r->first_of_tie;
    if (count > 1) {
        qsort(r->cells.items + r->first_of_tie, count, sizeof *r->cells.items, by_row_and_column);
        pz_count_steps(r->kept->budget, 16 * count);
    }
    r->first_of_tie = r->cells.count;
}

static bool add_cell(void *context, pz_pos cell, double cost) {
    range *r = context;
    if (r->cells.count > 0 &&
        !is_clearly_dearer(r->terrain, cost, r->cells.items[r->first_of_tie].cost)) {
        cost = r->cells.items[r->first_of_tie].cost;
    } else {
        sort_tie(r);
    }
    if (is_clearly_dearer(r->terrain, cost, r->max_cost)) {
        return false;
    }
    r->failed = !PZ_APPEND(r->kept, &r->cells, ((pz_grid_reached){cell, cost}));
    return !r->failed;
}

static pz_grid_range_result list_range(pz_budget *budget, const terrain *t, pz_cells start,
                                       double max_cost) {
    range r = {.kept = &budget->kept, .max_cost = max_cost, .terrain = t};
    if (!pz_sweep(budget, t, &(sweep){.from = start, .visit = add_cell, .context = &r}) ||
        r.failed) {
        return (pz_grid_range_result){.status = PZ_UNKNOWN};
    }
    sort_tie(&r);
    return (pz_grid_range_result){
        .status = PZ_SOLVED, .cells = r.cells.items, .count = r.cells.count};
}

pz_grid_range_result pz_grid_range(pz_budget *budget, const pz_grid *grid,
                                   const pz_grid_query *query, double max_cost) {
    if (!(max_cost >= 0)) {
        return (pz_grid_range_result){.status = PZ_INVALID};
    }
    query_setup setup;
    pz_cells start = {&query->start, 1};
    pz_grid_range_result result = {
        .status = pz_set_up_query(&setup, budget, grid, query, (pz_cells[2]){start})};
    if (result.status == PZ_SOLVED) {
        result = list_range(budget, &setup.terrain, start, max_cost);
    }
    pz_arena_close(&setup.arena);
    return result;
}
