/* The many-box engines and the internal entry points of the solver.
 * docs/sokoban.md describes how the engines work together. */
#ifndef PZ_SOKOBAN_ENGINES_H
#define PZ_SOKOBAN_ENGINES_H

#include "core/result_builder.h"
#include "sokoban/engines/meeting.h"

extern const engine pz_push_optimal, pz_push_meeting, pz_move_optimal, pz_potential_search,
    pz_conflict_bound, pz_additive_conflict_bound, pz_goal_macros, pz_fess, pz_cost_bounded_fess,
    pz_optimiser, pz_best_first, pz_greedy, pz_splitting, pz_dive, pz_parking;

/* The portfolio of the context's objective. Its engines are stored in `engines`. */
pz_portfolio pz_portfolio_of(solve_context *ctx, pz_engine engines[MAX_PORTFOLIO_ENGINES]);

/* Runs the objective's engines in slices, until the solve is decided, the budget stops it, or
 * every engine has ended. */
void pz_run_engines(solve_context *ctx);

/* Shortens the walks of a solution whose pushes are proven least. The work is bounded by the
 * solution's length, so an easy level stays quick. */
void pz_shorten_walks(solve_context *ctx);

/* Looks for a simple reason why the level is unsolvable. True if it has set `result`. */
bool pz_diagnose(solve_context *ctx, pz_result *result);

/* pz_sokoban_solve with only some of the USE_* parts. */
pz_result pz_sokoban_solve_by_parts(pz_budget *budget, const pz_sokoban_level *level,
                                    pz_objective objective, unsigned parts);

#endif
