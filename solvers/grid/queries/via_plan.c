/* Finds the costs between the `via` cells, and has tour.c put them in order. */
#include "grid/queries/via_plan.h"

#include <math.h>

#include "grid/dijkstra/backward_costs.h"
#include "grid/queries/matrix.h"
#include "grid/tours/stop_costs.h"

/* The `via` cells, and then some more. `items` is NULL when the budget refuses the memory. */
static pz_cells via_and(query_setup *setup, pz_cells more) {
    size_t count = setup->query->via_count;
    pz_pos *cells = PZ_NEW(&setup->arena, pz_pos, count + more.count);
    if (cells) {
        memcpy(cells, setup->query->via, count * sizeof *cells);
        memcpy(cells + count, more.items, more.count * sizeof *cells);
    }
    return (pz_cells){cells, count + more.count};
}

/* A table with one node for each stop. Turns at the stops and at the start are free in it. */
static bool find_costs_by_cell(query_setup *setup, pz_cells sources, tour_costs *table) {
    size_t stops = setup->query->via_count;
    pz_cells targets = via_and(setup, pz_goals_of(setup->query));
    double *matrix = PZ_NEW(&setup->arena, double, (sources.count * targets.count));
    double *costs = PZ_NEW(&setup->arena, double, (stops + 1) * (stops + 1));
    facing start = setup->terrain.facing;
    setup->terrain.facing = (facing){0};
    bool is_filled =
        targets.items && matrix && costs && pz_fill_matrix(setup, sources, targets, matrix);
    setup->terrain.facing = start;
    for (size_t from = 0; is_filled && from <= stops; from++) {
        double *row = costs + from * (stops + 1);
        for (size_t to = 0; to < targets.count; to++) {
            double cost = matrix[from * targets.count + to];
            cost = cost < 0 ? INFINITY : cost;
            row[to < stops ? to : stops] = to <= stops ? cost : min_double(cost, row[stops]);
        }
    }
    *table = (tour_costs){stops, 1, costs};
    return is_filled;
}

static bool has_whole_costs(const tour_costs *table) {
    bool is_whole = true;
    for (size_t i = 0; i < (table->stops + 1) * (table->stops + 1); i++) {
        is_whole &= table->costs[i] == floor(table->costs[i]);
    }
    return is_whole;
}

static bool find_good_order(pz_budget *budget, const tour_costs *table, via_plan *plan) {
    size_t order[PZ_GRID_MAX_STOPS];
    double cost = pz_good_tour(budget, table, order);
    if (cost < INFINITY) {
        memcpy(plan->order, order, table->stops * sizeof *order);
        double bound = pz_tour_bound(budget, table, cost);
        plan->lower_bound = has_whole_costs(table) ? ceil(bound) : bound;
        plan->is_unproven = true;
    }
    return !pz_budget_expired(budget);
}

/* A proof may take three quarters of the time that is left. False if a limit comes first. `by_cell`
 * is needed unless there is a turn cost. */
static bool prove_order(query_setup *setup, pz_cells sources, const tour_costs *by_cell,
                        size_t *order) {
    pz_budget *budget = setup->arena.budget;
    int64_t deadline = pz_budget_deadline(budget);
    int64_t give_up_ns = deadline - (deadline - pz_now_ns()) / 4;
    tour_costs table = *by_cell;
    const terrain *t = &setup->terrain;
    tour_places places = {sources, setup->query->via_count, &t->facing, pz_goals_of(setup->query)};
    pz_arena scratch = pz_arena_open(budget);
    bool is_proven =
        (t->turn_cost == 0 || pz_find_stop_costs(&scratch, t, &places, give_up_ns, &table)) &&
        pz_cheapest_tour(&scratch, &table, give_up_ns, order) >= 0;
    pz_arena_close(&scratch);
    if (!is_proven && budget->stopped_by == PZ_NOT_STOPPED) {
        budget->stopped_by = PZ_STOPPED_BY_TIME;
    }
    return is_proven;
}

/* If the limits allow no proof, a good order is better than none. */
static bool find_order(query_setup *setup, via_plan *plan) {
    pz_cells sources = via_and(setup, (pz_cells){&setup->query->start, 1});
    bool has_turns = setup->terrain.turn_cost > 0;
    tour_costs by_cell = {0};
    if (!sources.items || (!has_turns && !find_costs_by_cell(setup, sources, &by_cell))) {
        return false;
    }
    if (setup->query->via_count <= PZ_GRID_MAX_PROVEN_STOPS &&
        prove_order(setup, sources, &by_cell, plan->order)) {
        return true;
    }
    return (!has_turns || find_costs_by_cell(setup, sources, &by_cell)) &&
           find_good_order(setup->arena.budget, &by_cell, plan);
}

static bool put_in_order(query_setup *setup, via_plan *plan) {
    size_t count = plan->via.count;
    pz_pos *via = PZ_NEW(&setup->arena, pz_pos, count);
    plan->order = PZ_NEW(&setup->arena.budget->kept, size_t, count);
    for (size_t i = 0; plan->order && i < count; i++) {
        plan->order[i] = i;
    }
    if (!via || !plan->order || (count > 1 && !find_order(setup, plan))) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        via[i] = plan->via.items[plan->order[i]];
    }
    plan->via.items = via;
    return true;
}

/* From the last leg to the first: the cost of going on from each side of a cell, less the least of
 * them. Where no path goes on, all sides are alike. */
bool pz_find_final_costs(query_setup *setup, via_plan *plan, pz_cells goals) {
    const terrain *t = &setup->terrain;
    const side_costs nothing = {0};
    plan->final_costs = PZ_NEW_ZEROED(&setup->arena, side_costs, plan->via.count);
    const side_costs *later = &nothing;
    for (size_t leg = plan->via.count; plan->final_costs && leg-- > 0;) {
        side_costs *own = &plan->final_costs[leg];
        pz_cells cell = {&plan->via.items[leg], 1};
        if (!pz_backward_costs(setup->arena.budget, t, cell, goals, later, own)) {
            return false;
        }
        double least = pz_cost_with_turn(t, own, (facing){0});
        for (int side = 0; side < side_count(t); side++) {
            own->by_side[side] = least < INFINITY ? own->by_side[side] - least : 0;
        }
        goals = cell;
        later = own;
    }
    return plan->final_costs != NULL;
}

bool pz_plan_via(query_setup *setup, via_plan *plan) {
    const pz_grid_query *query = setup->query;
    *plan = (via_plan){.via = {query->via, query->via_count}};
    return query->via_count == 0 ||
           ((query->via_order != PZ_VIA_BEST || put_in_order(setup, plan)) &&
            (query->turn_cost == 0 || pz_find_final_costs(setup, plan, pz_goals_of(query))));
}
