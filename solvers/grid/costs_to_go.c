/* The legs are swept from the last to the first. A sweep ends once it has reached every cell that
 * is wanted of it: the places on its leg, and the `via` cell at which the leg begins. */
#include "grid/costs_to_go.h"

#include <math.h>

#include "grid/dijkstra/sweep.h"
#include "grid/prepared/prepared_map.h"

typedef struct {
    const pz_grid *grid;
    uint64_t *is_wanted; /* a bit for each cell */
    size_t wanted;       /* how many bits are set */
    int distance;        /* of the farthest wanted cell from the leg's end */
    cell_values costs;   /* of the wanted cells that have been reached */
} leg_sweep;

static void want(leg_sweep *leg, pz_pos cell, pz_pos end) {
    size_t index = grid_index(leg->grid, cell);
    uint64_t bit = UINT64_C(1) << (index % 64);
    leg->wanted += !(leg->is_wanted[index / 64] & bit);
    leg->is_wanted[index / 64] |= bit;
    leg->distance = max_int(leg->distance, manhattan(cell, end));
}

static bool note_cost(void *context, pz_pos cell, double cost) {
    leg_sweep *leg = context;
    size_t index = grid_index(leg->grid, cell);
    if (!(leg->is_wanted[index / 64] >> (index % 64) & 1)) {
        return true;
    }
    cell_values_set(&leg->costs, cell, cost);
    return --leg->wanted > 0;
}

static double cost_from(const leg_sweep *leg, pz_pos cell) {
    const cell_value *found = cell_values_find(&leg->costs, cell);
    return found ? found->value : INFINITY;
}

typedef struct {
    terrain terrain;
    const pz_grid_query *query;
    const pz_grid_place *places;
    size_t count;
    pz_bounds *bounds;
    double later_legs; /* the cost from the end of the current leg */
} route;

static bool sweep_leg(pz_arena *arena, route *r, size_t number) {
    const pz_grid_query *query = r->query;
    pz_cells ends =
        number < query->via_count ? (pz_cells){&query->via[number], 1} : pz_goals_of(query);
    leg_sweep leg = {.grid = &r->terrain.grid, .distance = 1};
    leg.is_wanted = PZ_NEW_ZEROED(arena, uint64_t, grid_cells(leg.grid) / 64 + 1);
    if (!leg.is_wanted || !pz_spend(arena->budget, r->count + grid_cells(leg.grid) / 256)) {
        return false;
    }
    pz_pos first = number > 0 ? query->via[number - 1] : query->start;
    want(&leg, first, ends.items[0]);
    for (size_t i = 0; i < r->count; i++) {
        if (r->places[i].via_passed == number) {
            want(&leg, r->places[i].cell, ends.items[0]);
        }
    }
    const sweep s = {.from = ends,
                     .backward = true,
                     .visit = note_cost,
                     .context = &leg,
                     .distance = leg.distance};
    if (!cell_values_open(&leg.costs, arena, leg.wanted) ||
        !pz_sweep(arena->budget, &r->terrain, &s)) {
        return false;
    }
    for (size_t i = 0; i < r->count; i++) {
        if (r->places[i].via_passed == number) {
            double cost = cost_from(&leg, r->places[i].cell) + r->later_legs;
            r->bounds[i] = (pz_bounds){cost, cost};
        }
    }
    r->later_legs += cost_from(&leg, first);
    return true;
}

static bool sweep_legs(pz_arena *arena, route *r) {
    enum { FEW_PLACES = 9 }; /* a cell and its neighbours */
    const pz_grid_query *query = r->query;
    if ((!query->map && !pz_measure_costs(&r->terrain, arena->budget)) ||
        !pz_apply_query(&r->terrain, arena, query)) {
        return false;
    }
    bool solves_quickly = query->map || !has_small_costs(&r->terrain);
    if ((solves_quickly && r->count <= FEW_PLACES) || !is_valid_cost(r->terrain.greatest)) {
        return true;
    }
    bool is_swept = true;
    for (size_t number = query->via_count + 1; is_swept && number-- > 0;) {
        pz_arena scratch = pz_arena_open(arena->budget);
        is_swept = sweep_leg(&scratch, r, number);
        pz_arena_close(&scratch);
    }
    return is_swept;
}

/* Whether the query is valid, and a cell and a leg decide the cost to go. */
static bool has_separate_legs(const pz_grid *grid, const pz_grid_query *query) {
    pz_cells goals = pz_goals_of(query);
    return query->turn_cost == 0 && query->via_order == PZ_VIA_GIVEN &&
           !pz_check_movement(grid, query).code && !pz_check_grid(grid, &query->start, 1).code &&
           !pz_check_grid(grid, goals.items, goals.count).code &&
           !pz_check_grid(grid, query->via, query->via_count).code;
}

bool pz_grid_costs_to_go(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query,
                         const pz_grid_place *places, size_t count, pz_bounds *bounds) {
    route r = {.terrain = query->map ? query->map->terrain : (terrain){.grid = *grid},
               .query = query,
               .places = places,
               .count = count};
    r.bounds = bounds;
    pz_arena scratch = pz_arena_open(budget);
    bool is_done = !has_separate_legs(&r.terrain.grid, query) || sweep_legs(&scratch, &r);
    pz_arena_close(&scratch);
    return is_done;
}
