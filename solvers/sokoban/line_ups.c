#include "sokoban/line_ups.h"

#include "sokoban/features/style.h"

/* In steps, of which some 200 million make a second. Most real levels end in the short trial, and
 * so never pay for the tables of the other engines. */
enum { AFTER_TRIAL = 400000, AFTER_LONG_TRIAL = 2000000 };

enum { PUSHING = USE_FEATURES | USE_FORWARD, PULLING = USE_FEATURES | USE_BACKWARD };

/* clang-format off */
#define FINDERS(start) \
    {&pz_greedy, USE_GREEDY | USE_FORWARD, 8, (start) / 4, .phase = UNTIL_SOLVED}, \
    {&pz_greedy, USE_GREEDY | USE_BACKWARD, 8, (start) / 4, .phase = UNTIL_SOLVED}, \
    {&pz_feature_search, PUSHING, 8, start, .phase = UNTIL_SOLVED, .fades = true}, \
    {&pz_feature_search, PULLING, 4, start, .phase = UNTIL_SOLVED, .fades = true}, \
    {&pz_feature_search, PUSHING, 8, 4 * (int64_t)(start), UNTIL_SOLVED, 1, .starts_over = true}, \
    {&pz_feature_search, PULLING, 8, 4 * (int64_t)(start), UNTIL_SOLVED, 1, .starts_over = true}

static const role FOR_MOVES[MAX_ROLES] = {
    {&pz_least_moves, USE_EXACT_SEARCH, 8, .starts = 0},
    {&pz_optimiser, USE_OPTIMISER, 4, AFTER_LONG_TRIAL, ONCE_SOLVED, .fades = true},
    FINDERS(AFTER_LONG_TRIAL),
};

static const role FOR_PUSHES[MAX_ROLES] = {
    {&pz_least_pushes, USE_EXACT_SEARCH | USE_FORWARD, 6, .starts = 0},
    {&pz_least_pushes, USE_EXACT_SEARCH | USE_BACKWARD, 6, .starts = 0},
    {&pz_tangle_bound, USE_TANGLE_BOUND | USE_FORWARD, 8, AFTER_TRIAL, .fades = true},
    {&pz_tangle_bound, USE_TANGLE_BOUND | USE_BACKWARD, 4, AFTER_TRIAL, .fades = true},
    {&pz_deliveries, USE_DELIVERIES, 4, AFTER_TRIAL, .fades = true},
    {&pz_optimiser, USE_OPTIMISER, 8, AFTER_TRIAL, ONCE_SOLVED, .fades = true},
    {&pz_thrifty_search, PUSHING, 12, AFTER_TRIAL, ONCE_SOLVED, 1, .starts_over = true, .fades = true},
    {&pz_thrifty_search, PULLING, 6, AFTER_TRIAL, ONCE_SOLVED, 1, .starts_over = true, .fades = true},
    FINDERS(AFTER_TRIAL),
};

static const role FOR_ANY[MAX_ROLES] = {
    {&pz_feature_search, PUSHING, 2, 0, .variant = QUICK_STYLE, .fades = true},
    {&pz_least_pushes, USE_EXACT_SEARCH | USE_FORWARD, 2, .starts = 0},
    {&pz_least_pushes, USE_EXACT_SEARCH | USE_BACKWARD, 2, .starts = 0},
    FINDERS(AFTER_TRIAL / 4),
};
/* clang-format on */

const role *pz_line_up(pz_objective objective) {
    return objective == PZ_OBJECTIVE_MOVES    ? FOR_MOVES
           : objective == PZ_OBJECTIVE_PUSHES ? FOR_PUSHES
                                              : FOR_ANY;
}
