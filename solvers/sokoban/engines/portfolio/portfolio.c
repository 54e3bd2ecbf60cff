/* The tables of the portfolios. */
#include "sokoban/engines/portfolio/portfolio.h"

#include "sokoban/engines/fess/fess_config.h"

/* Delays, in steps of work, of which about 200 million take a second. Most real levels are solved
 * by the first engines within the delay, and so never pay for the tables of the others. */
enum { TINY_DELAY = 100000, SHORT_DELAY = 400000, LONG_DELAY = 2000000 };

enum { UNPROVEN = FINDING | PROVING, SOLVED = PROVING | BREAKING_TIES, ALWAYS = FINDING | SOLVED };
enum { RANDOM_RESTARTS = RESTARTS | PER_THREAD };

/* clang-format off */

/* The engines that look for a first solution. */
#define FINDERS(delay) \
    {&pz_greedy,     USE_GREEDY | USE_FORWARD,      FINDING, 8,  (delay) / 4, 0, 0}, \
    {&pz_greedy,     USE_GREEDY | USE_BACKWARD,     FINDING, 8,  (delay) / 4, 0, 0}, \
    {&pz_fess,       USE_FESS | USE_FORWARD,        FINDING, 10, (delay),     DECAYS, EXPLORING_VARIANT}, \
    {&pz_fess,       USE_FESS | USE_BACKWARD,       FINDING, 4,  (delay),     DECAYS, EXPLORING_VARIANT}, \
    {&pz_fess,       USE_FESS | USE_FORWARD,        FINDING, 16, (delay) * 4, DECAYS, PLAIN_VARIANT}, \
    {&pz_fess,       USE_FESS | USE_FORWARD,        FINDING, 8,  (delay) * 4, RANDOM_RESTARTS, 1}, \
    {&pz_fess,       USE_FESS | USE_BACKWARD,       FINDING, 5,  (delay) * 4, RANDOM_RESTARTS, 1}, \
    {&pz_best_first, USE_BEST_FIRST | USE_FORWARD,  FINDING, 28, (delay) * 4, RANDOM_RESTARTS | BRIEF, 1}, \
    {&pz_best_first, USE_BEST_FIRST | USE_BACKWARD, FINDING, 28, (delay) * 4, RANDOM_RESTARTS | BRIEF, 1}

static const portfolio_entry FOR_MOVES[MAX_PORTFOLIO_ENTRIES] = {
    {&pz_move_optimal, USE_EXACT_SEARCH, ALWAYS, 8, 0,          EXHAUSTIVE, 0},
    {&pz_optimiser,    USE_OPTIMISER,    SOLVED, 2, LONG_DELAY, DECAYS | PER_THREAD, 0},
    FINDERS(LONG_DELAY),
};

static const portfolio_entry FOR_PUSHES[MAX_PORTFOLIO_ENTRIES] = {
    {&pz_push_optimal,            USE_EXACT_SEARCH | USE_FORWARD,    UNPROVEN,      6,  0,           EXHAUSTIVE, 0},
    {&pz_push_optimal,            USE_EXACT_SEARCH | USE_BACKWARD,   UNPROVEN,      6,  TINY_DELAY,  EXHAUSTIVE, 0},
    {&pz_conflict_bound,          USE_CONFLICT_BOUND | USE_FORWARD,  UNPROVEN,      8,  SHORT_DELAY, DECAYS | RAISES_BOUND, 0},
    {&pz_additive_conflict_bound, USE_CONFLICT_BOUND | USE_FORWARD,  UNPROVEN,      8,  LONG_DELAY,  DECAYS | RAISES_BOUND, 0},
    {&pz_conflict_bound,          USE_CONFLICT_BOUND | USE_BACKWARD, UNPROVEN,      4,  SHORT_DELAY, DECAYS, 0},
    {&pz_goal_macros,             USE_GOAL_MACROS,                   UNPROVEN,      4,  SHORT_DELAY, DECAYS, 0},
    {&pz_optimiser,               USE_OPTIMISER,                     SOLVED,        8,  SHORT_DELAY, DECAYS | PER_THREAD, 0},
    {&pz_cost_bounded_fess,       USE_FESS | USE_FORWARD,            PROVING,       12, SHORT_DELAY, DECAYS | RANDOM_RESTARTS, 1},
    {&pz_cost_bounded_fess,       USE_FESS | USE_BACKWARD,           PROVING,       6,  SHORT_DELAY, DECAYS | RANDOM_RESTARTS, 1},
    {&pz_move_optimal,            USE_EXACT_SEARCH,                  BREAKING_TIES, 16, 0,           EXHAUSTIVE, 0},
    FINDERS(SHORT_DELAY),
};

static const portfolio_entry FOR_ANY[MAX_PORTFOLIO_ENTRIES] = {
    {&pz_fess,         USE_FESS | USE_FORWARD,          FINDING, 2, 0, DECAYS, QUICK_VARIANT},
    {&pz_push_optimal, USE_EXACT_SEARCH | USE_FORWARD,  FINDING, 2, 0, EXHAUSTIVE | DECAYS, 0},
    {&pz_push_optimal, USE_EXACT_SEARCH | USE_BACKWARD, FINDING, 2, 0, EXHAUSTIVE | DECAYS, 0},
    FINDERS(TINY_DELAY),
};

/* For pz_sokoban_prove. The level that a seed generates depends on which solution these find, and on
 * the work that they and pz_move_optimal count. Change neither. */
static const portfolio_entry FOR_PROVING_PUSHES[MAX_PORTFOLIO_ENTRIES] = {
    {&pz_push_optimal, USE_EXACT_SEARCH | USE_FORWARD,  UNPROVEN,      6, 0, 0, 0},
    {&pz_push_optimal, USE_EXACT_SEARCH | USE_BACKWARD, UNPROVEN,      6, 0, 0, 0},
    {&pz_move_optimal, USE_EXACT_SEARCH,                BREAKING_TIES, 6, 0, 0, 0},
};

/* clang-format on */

const portfolio_entry *pz_portfolio_for(const solve_context *ctx) {
    if (ctx->objective == PZ_OBJECTIVE_ANY) {
        return FOR_ANY;
    }
    if (!pz_objective_counts_pushes(ctx->objective)) {
        return FOR_MOVES;
    }
    return ctx->work_limit == INT64_MAX ? FOR_PUSHES : FOR_PROVING_PUSHES;
}
