/* Without turns, a sweep does it. That ends once it has reached every source. */
#include "grid/dijkstra/backward_costs.h"

#include <math.h>

#include "grid/dijkstra/general_search.h"
#include "grid/dijkstra/sweep.h"
#include "grid/dijkstra/turning_dijkstra.h"

typedef struct {
    const pz_grid *grid;
    uint64_t *is_wanted; /* a bit for each cell */
    size_t wanted;       /* how many of those cells the sweep has yet to reach */
    cell_values costs;   /* of the others */
} source_set;

static void want(source_set *set, pz_pos cell) {
    size_t index = grid_index(set->grid, cell);
    uint64_t bit = UINT64_C(1) << (index % 64);
    set->wanted += !(set->is_wanted[index / 64] & bit);
    set->is_wanted[index / 64] |= bit;
}

static bool note_cost(void *context, pz_pos cell, double cost) {
    source_set *set = context;
    size_t index = grid_index(set->grid, cell);
    if (!(set->is_wanted[index / 64] >> (index % 64) & 1)) {
        return true;
    }
    cell_values_set(&set->costs, cell, cost);
    return --set->wanted > 0;
}

static bool sweep_to_sources(source_set *set, pz_arena *arena, const terrain *t, pz_cells sources,
                             pz_cells goals) {
    sweep s = {.from = goals, .backward = true, .visit = note_cost, .context = set, .distance = 1};
    set->is_wanted = PZ_NEW_ZEROED(arena, uint64_t, grid_cells(set->grid) / 64 + 1);
    if (!set->is_wanted || !pz_spend(arena->budget, sources.count + grid_cells(set->grid) / 256)) {
        return false;
    }
    for (size_t i = 0; i < sources.count; i++) {
        want(set, sources.items[i]);
        s.distance = max_int(s.distance, manhattan(sources.items[i], goals.items[0]));
    }
    return cell_values_open(&set->costs, arena, set->wanted) && pz_sweep(arena->budget, t, &s);
}

/* Whether the search is likely to be long enough to pay for a copy of the grid. */
static bool goes_far(const terrain *t, pz_cells sources, pz_pos goal) {
    enum { CELLS_COPIED_PER_CELL_SEARCHED = 256 };
    double furthest = 1;
    for (size_t i = 0; i < sources.count; i++) {
        furthest = max_double(furthest, manhattan(sources.items[i], goal));
    }
    return furthest * furthest * CELLS_COPIED_PER_CELL_SEARCHED > (double)grid_cells(&t->grid);
}

bool pz_backward_costs(pz_budget *budget, const terrain *t, pz_cells sources, pz_cells goals,
                       const side_costs *final_costs, side_costs *costs) {
    if (pz_has_small_turns(t) && goes_far(t, sources, goals.items[0])) {
        return pz_turning_costs(budget, t, sources, goals, final_costs, costs);
    }
    if (t->turn_cost > 0) {
        return pz_costs_by_side(budget, t, sources, goals, final_costs, costs);
    }
    pz_arena scratch = pz_arena_open(budget);
    source_set set = {.grid = &t->grid};
    bool is_swept = sweep_to_sources(&set, &scratch, t, sources, goals);
    for (size_t i = 0; is_swept && i < sources.count; i++) {
        const cell_value *found = cell_values_find(&set.costs, sources.items[i]);
        costs[i].by_side[0] = found ? found->value + final_costs->by_side[0] : INFINITY;
    }
    pz_arena_close(&scratch);
    return is_swept;
}

double pz_cost_with_turn(const terrain *t, const side_costs *costs, facing from) {
    side_costs turns = pz_costs_of_turns(t, from);
    double least = INFINITY;
    for (int side = 0; side < side_count(t); side++) {
        least = min_double(least, turns.by_side[side] + costs->by_side[side]);
    }
    return least;
}
