/* With the stops in their given order, each leg is searched backward, from the last to the first.
 * With the best order, every position is one more start of the same tours. */
#include "grid/costs_to_go.h"

#include "grid/dijkstra/backward_costs.h"
#include "grid/prepared/prepared_map.h"
#include "grid/tours/stop_costs.h"

typedef struct {
    pz_arena arena;
    terrain terrain;
    const pz_grid_query *query;
    const void *const *positions;
    size_t count;
    pz_bounds *bounds;
} game_positions;

static const grid_position *position_at(const game_positions *g, size_t index) {
    return g->positions[index];
}

static void settle(game_positions *g, size_t index, double cost) {
    g->bounds[index] = (pz_bounds){cost, cost};
}

/* ---- The given order ---- */

/* Lists the cells of the positions on a leg. The `via` cell at which it begins comes last, if some
 * position is on an earlier leg; the result says whether one is. */
static bool list_leg(const game_positions *g, size_t leg, cell_list *cells) {
    bool has_earlier = false;
    cells->count = 0;
    for (size_t i = 0; i < g->count; i++) {
        has_earlier |= (size_t)position_at(g, i)->via_passed < leg;
        if ((size_t)position_at(g, i)->via_passed == leg) {
            cells->items[cells->count++] = position_at(g, i)->cell;
        }
    }
    if (has_earlier) {
        cells->items[cells->count++] = g->query->via[leg - 1];
    }
    return has_earlier;
}

static bool settle_by_legs(game_positions *g) {
    pz_budget *budget = g->arena.budget;
    cell_list cells = {.items = PZ_NEW(&g->arena, pz_pos, g->count + 1)};
    side_costs *costs = PZ_NEW(&g->arena, side_costs, g->count + 1);
    if (!costs || !cells.items) {
        return false;
    }
    pz_cells ends = pz_goals_of(g->query);
    side_costs later = {0};
    for (size_t leg = g->query->via_count;; leg--) {
        bool has_earlier = list_leg(g, leg, &cells);
        if (!pz_spend(budget, 4 * g->count) ||
            !pz_backward_costs(budget, &g->terrain, (pz_cells){cells.items, cells.count}, ends,
                               &later, costs)) {
            return false;
        }
        for (size_t i = 0, listed = 0; i < g->count; i++) {
            const grid_position *at = position_at(g, i);
            if ((size_t)at->via_passed == leg) {
                settle(g, i, pz_cost_with_turn(&g->terrain, &costs[listed++], facing_of(at)));
            }
        }
        if (!has_earlier) {
            return true;
        }
        later = costs[cells.count - 1];
        ends = (pz_cells){&g->query->via[leg - 1], 1};
    }
}

/* ---- The best order ---- */

/* Indices in `via`. */
typedef struct {
    size_t items[PZ_GRID_MAX_STOPS];
    size_t count;
} stop_list;

static bool can_be_proven(const game_positions *g, const grid_position *at) {
    return g->query->via_count - (size_t)at->via_passed <= PZ_GRID_MAX_PROVEN_STOPS;
}

/* The stops that some position with few enough of them has yet to pass. */
static void list_open_stops(const game_positions *g, stop_list *stops) {
    stops->count = 0;
    for (size_t via = 0; via < g->query->via_count; via++) {
        bool is_open = false;
        for (size_t i = 0; !is_open && i < g->count; i++) {
            const grid_position *at = position_at(g, i);
            is_open = can_be_proven(g, at) && !has_passed(g->query, at, via);
        }
        stops->items[stops->count] = via;
        stops->count += is_open;
    }
}

static size_t set_to_pass(const game_positions *g, const stop_list *stops,
                          const grid_position *at) {
    size_t set = 0;
    for (size_t i = 0; i < stops->count; i++) {
        set |= (size_t)!has_passed(g->query, at, stops->items[i]) << i;
    }
    return set;
}

static bool find_table(game_positions *g, const stop_list *stops, tour_costs *table) {
    pz_pos *cells = PZ_NEW(&g->arena, pz_pos, stops->count + g->count);
    facing *facings = PZ_NEW(&g->arena, facing, g->count);
    if (!cells || !facings) {
        return false;
    }
    for (size_t i = 0; i < stops->count; i++) {
        cells[i] = g->query->via[stops->items[i]];
    }
    for (size_t i = 0; i < g->count; i++) {
        cells[stops->count + i] = position_at(g, i)->cell;
        facings[i] = facing_of(position_at(g, i));
    }
    tour_places places = {
        {cells, stops->count + g->count}, stops->count, facings, pz_goals_of(g->query)};
    return pz_find_stop_costs(&g->arena, &g->terrain, &places, INT64_MAX, table);
}

static bool settle_by_tours(game_positions *g) {
    stop_list stops;
    list_open_stops(g, &stops);
    if (stops.count > PZ_GRID_MAX_PROVEN_STOPS) {
        return true;
    }
    tour_costs table;
    cheapest_tours tours;
    if (!find_table(g, &stops, &table) || !pz_find_tours(&tours, &g->arena, &table, INT64_MAX)) {
        return false;
    }
    for (size_t i = 0; i < g->count; i++) {
        if (can_be_proven(g, position_at(g, i))) {
            settle(g, i, pz_cost_of_tour(&tours, i, set_to_pass(g, &stops, position_at(g, i))));
        }
    }
    return pz_spend(g->arena.budget, g->count * tours.width);
}

/* ---- Either ---- */

static bool is_valid(const pz_grid *grid, const pz_grid_query *query) {
    pz_cells goals = pz_goals_of(query);
    return !pz_check_movement(grid, query).code && !pz_check_grid(grid, &query->start, 1).code &&
           !pz_check_grid(grid, goals.items, goals.count).code &&
           !pz_check_grid(grid, query->via, query->via_count).code;
}

static bool settle_all(game_positions *g) {
    enum { FEW_POSITIONS = 9 }; /* a cell and its neighbours */
    const pz_grid_query *query = g->query;
    terrain *t = &g->terrain;
    if ((!query->map && !pz_measure_costs(t, g->arena.budget)) ||
        !pz_apply_query(t, &g->arena, query)) {
        return false;
    }
    bool solves_quickly =
        has_plain_steps(t) && (query->map || (t->least == t->greatest && !has_small_costs(t)));
    if ((solves_quickly && g->count <= FEW_POSITIONS) || !is_valid_cost(t->greatest)) {
        return true;
    }
    return query->via_order == PZ_VIA_BEST ? settle_by_tours(g) : settle_by_legs(g);
}

bool pz_grid_costs_to_go(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query,
                         const void *const *positions, size_t count, pz_bounds *bounds) {
    game_positions g = {.arena = pz_arena_open(budget),
                        .terrain = query->map ? query->map->terrain : (terrain){.grid = *grid},
                        .query = query,
                        .positions = positions,
                        .count = count};
    g.bounds = bounds;
    bool is_done = !is_valid(&g.terrain.grid, query) || settle_all(&g);
    pz_arena_close(&g.arena);
    return is_done;
}
