/* Keeps the best solution so far, and reports each improvement to the budget. */
#include "search/incumbent.h"

#include <string.h>

#include "core/result_builder.h"

static void report_solution(const pz_incumbent *best) {
    pz_budget *budget = best->arena->budget;
    pz_report_cost(budget, best->cost);
    if (budget->on_progress) {
        char *text = best->write(best->arena, best->puzzle, &best->moves);
        if (text) {
            pz_report_solution(budget, best->cost, text);
        }
        pz_release(best->arena, text);
    }
}

bool pz_offer_solution(pz_incumbent *best, const uint8_t *moves, size_t count) {
    if (count >= (size_t)best->cost) {
        return true;
    }
    best->moves.count = 0;
    if (!PZ_RESERVE(best->arena, &best->moves, count + 1)) { /* only the first solution allocates */
        return false;
    }
    if (count > 0) {
        memcpy(best->moves.items, moves, count);
    }
    best->moves.count = count;
    best->cost = (int)count;
    if (best->write) {
        report_solution(best);
    }
    return true;
}

pz_result pz_result_of(const pz_incumbent *best) {
    const pz_budget *budget = best->arena->budget;
    pz_result result = pz_solved(budget, best->cost);
    if (!pz_is_proven(best)) {
        result.optimal = false;
        result.lower_bound = best->lower_bound;
        result.stopped_by = budget->stopped_by;
    }
    return result;
}
