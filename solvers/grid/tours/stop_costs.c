/* A backward search fills each column of the table. */
#include "grid/tours/stop_costs.h"

#include "grid/dijkstra/backward_costs.h"

bool pz_find_stop_costs(pz_arena *arena, const terrain *t, const tour_places *places,
                        int64_t give_up_ns, tour_costs *table) {
    size_t sides = (size_t)side_count(t);
    size_t nodes = places->stops * sides;
    size_t starts = places->cells.count - places->stops;
    side_costs *found = PZ_NEW(arena, side_costs, places->cells.count);
    double *costs = found ? PZ_NEW(arena, double, (nodes + starts) * (nodes + 1)) : NULL;
    for (size_t to = 0; costs && to <= nodes; to++) {
        side_costs last_turns = pz_costs_of_turns(
            t, to < nodes && sides > 1 ? facing_on(steps_of(t).headings[to % sides]) : (facing){0});
        pz_cells goals =
            to < nodes ? (pz_cells){&places->cells.items[to / sides], 1} : places->goals;
        if (pz_now_ns() > give_up_ns || !pz_spend(arena->budget, 4 * starts * sides) ||
            !pz_backward_costs(arena->budget, t, places->cells, goals, &last_turns, found)) {
            return false;
        }
        for (size_t from = 0; from < nodes; from++) {
            costs[from * (nodes + 1) + to] = found[from / sides].by_side[from % sides];
        }
        for (size_t start = 0; start < starts; start++) {
            costs[(nodes + start) * (nodes + 1) + to] =
                pz_cost_with_turn(t, &found[places->stops + start], places->facings[start]);
        }
    }
    *table = (tour_costs){places->stops, sides, costs};
    return costs != NULL;
}
