#include "sokoban/portfolio.h"

#include "sokoban/fess/fess_config.h"

/* In steps, of which some 200 million make a second. Most real levels end in the short trial, and
 * so never pay for the tables of the other engines. */
enum { AFTER_TRIAL = 400000, AFTER_LONG_TRIAL = 2000000 };

enum { PUSHING = USE_FESS | USE_FORWARD, PULLING = USE_FESS | USE_BACKWARD };

/* clang-format off */
#define FINDERS(start) \
    {&pz_greedy, USE_GREEDY | USE_FORWARD, 8, (start) / 4, .phase = UNTIL_SOLVED}, \
    {&pz_greedy, USE_GREEDY | USE_BACKWARD, 8, (start) / 4, .phase = UNTIL_SOLVED}, \
    {&pz_fess, PUSHING, 8, start, .phase = UNTIL_SOLVED, .share_decays = true}, \
    {&pz_fess, PULLING, 4, start, .phase = UNTIL_SOLVED, .share_decays = true}, \
    {&pz_fess, PUSHING, 8, 4 * (int64_t)(start), UNTIL_SOLVED, 1, .restarts_often = true}, \
    {&pz_fess, PULLING, 8, 4 * (int64_t)(start), UNTIL_SOLVED, 1, .restarts_often = true}

static const portfolio_entry FOR_MOVES[MAX_ENGINE_INSTANCES] = {
    {&pz_move_optimal, USE_EXACT_SEARCH, 8, .starts = 0},
    {&pz_optimiser, USE_OPTIMISER, 4, AFTER_LONG_TRIAL, ONCE_SOLVED, .share_decays = true},
    FINDERS(AFTER_LONG_TRIAL),
};

static const portfolio_entry FOR_PUSHES[MAX_ENGINE_INSTANCES] = {
    {&pz_push_optimal, USE_EXACT_SEARCH | USE_FORWARD, 6, .starts = 0},
    {&pz_push_optimal, USE_EXACT_SEARCH | USE_BACKWARD, 6, .starts = 0},
    {&pz_conflict_bound, USE_CONFLICT_BOUND | USE_FORWARD, 8, AFTER_TRIAL, .share_decays = true},
    {&pz_conflict_bound, USE_CONFLICT_BOUND | USE_BACKWARD, 4, AFTER_TRIAL, .share_decays = true},
    {&pz_goal_macros, USE_GOAL_MACROS, 4, AFTER_TRIAL, .share_decays = true},
    {&pz_optimiser, USE_OPTIMISER, 8, AFTER_TRIAL, ONCE_SOLVED, .share_decays = true},
    {&pz_cost_bounded_fess, PUSHING, 12, AFTER_TRIAL, ONCE_SOLVED, 1, .restarts_often = true, .share_decays = true},
    {&pz_cost_bounded_fess, PULLING, 6, AFTER_TRIAL, ONCE_SOLVED, 1, .restarts_often = true, .share_decays = true},
    FINDERS(AFTER_TRIAL),
};

static const portfolio_entry FOR_ANY[MAX_ENGINE_INSTANCES] = {
    {&pz_fess, PUSHING, 2, 0, .variant = QUICK_VARIANT, .share_decays = true},
    {&pz_push_optimal, USE_EXACT_SEARCH | USE_FORWARD, 2, .starts = 0},
    {&pz_push_optimal, USE_EXACT_SEARCH | USE_BACKWARD, 2, .starts = 0},
    FINDERS(AFTER_TRIAL / 4),
};
/* clang-format on */

const portfolio_entry *pz_portfolio_for(pz_objective objective) {
    return objective == PZ_OBJECTIVE_MOVES    ? FOR_MOVES
           : objective == PZ_OBJECTIVE_PUSHES ? FOR_PUSHES
                                              : FOR_ANY;
}
