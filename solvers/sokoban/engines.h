/* The many-box engines. docs/sokoban.md tells how they work together. */
#ifndef PZ_SOKOBAN_ENGINES_H
#define PZ_SOKOBAN_ENGINES_H

#include "core/result_builder.h"
#include "sokoban/task.h"

extern const engine pz_least_pushes, pz_least_moves, pz_tangle_bound, pz_deliveries,
    pz_feature_search, pz_thrifty_search, pz_optimiser, pz_greedy;

/* Gives the engines turns until the task is settled, the budget stops it, or all have retired. */
void pz_take_turns(task *t);

/* Looks for a plain reason why the level can't be solved. True if that settles `result`. */
bool pz_diagnose(task *t, pz_result *result);

/* pz_sokoban_solve with only some of the USE_* parts. */
pz_result pz_sokoban_solve_with(pz_budget *budget, const pz_sokoban_level *level,
                                pz_objective objective, unsigned parts);

/* A solve by the exact search alone, which gives up after `most_work` steps with `stopped_by`
 * unset. */
pz_result pz_sokoban_prove(pz_budget *budget, const pz_sokoban_level *level, pz_objective objective,
                           int64_t most_work);

#endif
