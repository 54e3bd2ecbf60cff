/* The constructors of results, one for each outcome. */
#include "core/result_builder.h"

#include <string.h>

#include "core/budget_internal.h"

pz_result pz_stopped(const pz_budget *budget) {
    return (pz_result){.status = PZ_UNKNOWN,
                       .cost = -1,
                       .lower_bound = budget->progress.lower_bound,
                       .stopped_by = budget->stopped_by,
                       .expanded = budget->progress.expanded};
}

pz_result pz_solved(const pz_budget *budget, double cost) {
    return (pz_result){.status = PZ_SOLVED,
                       .cost = cost,
                       .lower_bound = cost,
                       .optimal = true,
                       .expanded = budget->progress.expanded};
}

pz_result pz_unsolvable(const pz_budget *budget, const char *code, const char *detail) {
    return (pz_result){.status = PZ_UNSOLVABLE,
                       .cost = -1,
                       .reason = {.code = code, .detail = detail},
                       .expanded = budget->progress.expanded};
}

pz_result pz_invalid(const char *code, const char *detail) {
    return (pz_result){
        .status = PZ_INVALID, .cost = -1, .reason = {.code = code, .detail = detail}};
}

pz_result pz_with_reason_cells(pz_budget *budget, pz_result result, const pz_pos *cells,
                               size_t count) {
    pz_pos *kept = PZ_NEW(&budget->kept, pz_pos, count);
    if (kept) {
        result.reason.cells = memcpy(kept, cells, count * sizeof *kept);
        result.reason.cell_count = count;
    }
    return result;
}

pz_result pz_failed_replay(const pz_budget *budget) {
    return (pz_result){
        .status = PZ_FAILED_REPLAY, .cost = -1, .expanded = budget->progress.expanded};
}
