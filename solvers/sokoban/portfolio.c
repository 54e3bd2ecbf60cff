/* The tables of the portfolios. */
#include "sokoban/portfolio.h"

#include "sokoban/fess/fess_config.h"

/* Start delays, in steps of work, of which about 200 million take a second. Most real levels are
 * solved by the first engines within the delay, and so never pay for the tables of the others. */
enum { SHORT_DELAY = 400000, LONG_DELAY = 2000000 };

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
    {&pz_optimiser, USE_OPTIMISER, 4, LONG_DELAY, ONCE_SOLVED, .share_decays = true},
    FINDERS(LONG_DELAY),
};

static const portfolio_entry FOR_PUSHES[MAX_ENGINE_INSTANCES] = {
    {&pz_push_optimal, USE_EXACT_SEARCH | USE_FORWARD, 6, .starts = 0},
    {&pz_push_optimal, USE_EXACT_SEARCH | USE_BACKWARD, 6, .starts = 0},
    {&pz_conflict_bound, USE_CONFLICT_BOUND | USE_FORWARD, 8, SHORT_DELAY, .share_decays = true},
    {&pz_conflict_bound, USE_CONFLICT_BOUND | USE_BACKWARD, 4, SHORT_DELAY, .share_decays = true},
    {&pz_goal_macros, USE_GOAL_MACROS, 4, SHORT_DELAY, .share_decays = true},
    {&pz_optimiser, USE_OPTIMISER, 8, SHORT_DELAY, ONCE_SOLVED, .share_decays = true},
    {&pz_cost_bounded_fess, PUSHING, 12, SHORT_DELAY, ONCE_SOLVED, 1, .restarts_often = true, .share_decays = true},
    {&pz_cost_bounded_fess, PULLING, 6, SHORT_DELAY, ONCE_SOLVED, 1, .restarts_often = true, .share_decays = true},
    FINDERS(SHORT_DELAY),
};

static const portfolio_entry FOR_ANY[MAX_ENGINE_INSTANCES] = {
    {&pz_fess, PUSHING, 2, 0, .variant = QUICK_VARIANT, .share_decays = true},
    {&pz_push_optimal, USE_EXACT_SEARCH | USE_FORWARD, 2, .starts = 0},
    {&pz_push_optimal, USE_EXACT_SEARCH | USE_BACKWARD, 2, .starts = 0},
    FINDERS(SHORT_DELAY / 4),
};
/* clang-format on */

const portfolio_entry *pz_portfolio_for(pz_objective objective) {
    return objective == PZ_OBJECTIVE_MOVES    ? FOR_MOVES
           : objective == PZ_OBJECTIVE_PUSHES ? FOR_PUSHES
                                              : FOR_ANY;
}
