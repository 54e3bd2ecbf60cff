/* Keeps the best solution so far, and reports each improvement to the budget. */
#include "search/incumbent.h"

#include <string.h>

#include "core/result_builder.h"

static void report_solution(const pz_incumbent *best) {
    pz_budget *budget = best->arena->budget;
    pz_report_cost(budget, best->cost);
    if (!best->write) {
        pz_report_solution(budget, best->cost, (const char *)best->moves.items);
    } else if (budget->on_progress) {
        char *text = best->write(best->arena, best->puzzle, &best->moves);
        if (text) {
            pz_report_solution(budget, best->cost, text);
        }
        pz_release(best->arena, text);
    }
}

void pz_replace_solution(pz_incumbent *best, uint8_t *moves, size_t count, counts cost) {
    pz_release(best->arena, best->moves.items);
    best->moves = (pz_move_list){.count = count, .capacity = count};
    best->moves.items = moves;
    best->cost = cost.first;
    best->second_count = cost.second;
    if (best->reports) {
        report_solution(best);
    }
}

static bool copy_solution(pz_incumbent *best, const uint8_t *moves, size_t count, counts cost) {
    uint8_t *copy = PZ_NEW_ZEROED(best->arena, uint8_t, count + 1);
    if (copy) {
        pz_replace_solution(best, count > 0 ? memcpy(copy, moves, count) : copy, count, cost);
    }
    return copy != NULL;
}

bool pz_offer_solution(pz_incumbent *best, const uint8_t *moves, size_t count, int cost) {
    return cost >= best->cost || copy_solution(best, moves, count, (counts){cost, 0});
}

void pz_merge_incumbent(pz_incumbent *best, const pz_incumbent *other) {
    if (other->cost != NO_SOLUTION && is_less(counts_of(other), counts_of(best))) {
        copy_solution(best, other->moves.items, other->moves.count, counts_of(other));
    }
    pz_offer_bound(best, other->lower_bound);
    if (best->second_bound < other->second_bound) {
        best->second_bound = other->second_bound;
    }
}

pz_result pz_result_of(const pz_incumbent *best) {
    pz_budget *budget = best->arena->budget;
    pz_result result = pz_solved(budget, best->cost);
    result.solution = best->write ? best->write(&budget->kept, best->puzzle, &best->moves)
                                  : (const char *)best->moves.items;
    result.optimal = pz_is_proven(best);
    result.lower_bound = best->lower_bound;
    result.stopped_by = pz_is_decided(best) ? PZ_NOT_STOPPED : budget->stopped_by;
    return result;
}
