/* Builds results, so that the outcomes are never mixed. */
#ifndef PZ_CORE_RESULT_BUILDER_H
#define PZ_CORE_RESULT_BUILDER_H

#include "puzzled/result.h"

/* How a search ended. */
typedef enum { SEARCH_STOPPED, SEARCH_FOUND, SEARCH_EXHAUSTED } search_end;

pz_result pz_stopped(const pz_budget *budget);
pz_result pz_solved(const pz_budget *budget, double cost);
pz_result pz_unsolvable(const pz_budget *budget, const char *code, const char *detail);
pz_result pz_invalid(const char *code, const char *detail);

/* Names the cells behind a reason. They are left out if there is no memory for them. */
pz_result pz_with_reason_cells(pz_budget *budget, pz_result result, const pz_pos *cells,
                               size_t count);

/* Passes a solved result on only if the rules agree that it solves the puzzle at its cost. */
pz_result pz_checked_by_replay(pz_result result, pz_replay replay);

/* A replay that the budget has stopped says nothing of its solution. */
static inline bool pz_was_stopped(pz_replay replay) {
    return !replay.legal && !replay.code;
}

static inline pz_replay pz_illegal(pz_replay so_far, size_t step, const char *code) {
    return (pz_replay){.cost = so_far.cost, .pushes = so_far.pushes, .step = step, .code = code};
}

#endif
