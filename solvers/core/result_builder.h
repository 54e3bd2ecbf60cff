/* Makes the pz_result of a solve. There is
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

/* PZ_FAILED_REPLAY. */
pz_result pz_failed_replay(const pz_budget *budget);

#endif
