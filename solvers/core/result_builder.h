/* Makes the pz_result and pz_replay values that each puzzle's solve.c and rules.c return. There is
 * one function for each outcome, so that a result's members always agree with its status. */
#ifndef PZ_CORE_RESULT_BUILDER_H
#define PZ_CORE_RESULT_BUILDER_H

#include "puzzled/result.h"

/* How a search ended: at a limit of the budget, at the goal, or with no position left to try. */
typedef enum { SEARCH_STOPPED, SEARCH_FOUND, SEARCH_EXHAUSTED } search_end;

/* PZ_UNKNOWN, with the budget's bound and the limit that stopped it. */
pz_result pz_stopped(const pz_budget *budget);

/* PZ_SOLVED and proven optimal. The caller adds the solution. */
pz_result pz_solved(const pz_budget *budget, double cost);

/* PZ_UNSOLVABLE and PZ_INVALID. The strings are not copied. */
pz_result pz_unsolvable(const pz_budget *budget, const char *code, const char *detail);
pz_result pz_invalid(const char *code, const char *detail);

/* Adds a copy of `cells` to the result's reason. They are left out if there is no memory. */
pz_result pz_with_reason_cells(pz_budget *budget, pz_result result, const pz_pos *cells,
                               size_t count);

/* Returns `result` if the replay of its solution reached the goal at the same cost, and otherwise
 * PZ_FAILED_REPLAY. */
pz_result pz_checked_by_replay(pz_result result, pz_replay replay);

/* Whether the budget stopped a replay, which then says nothing about the solution. */
static inline bool pz_was_stopped(pz_replay replay) {
    return !replay.legal && !replay.code;
}

/* The replay that ends at an illegal step, with the counts of the legal steps before it. */
static inline pz_replay pz_illegal(pz_replay so_far, size_t step, const char *code) {
    return (pz_replay){.cost = so_far.cost, .pushes = so_far.pushes, .step = step, .code = code};
}

#endif
