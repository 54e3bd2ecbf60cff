/* A short search of a candidate level, which tells the generator how promising it is. */
#ifndef PZ_PUZZLESCRIPT_DESIGN_TRIAL_H
#define PZ_PUZZLESCRIPT_DESIGN_TRIAL_H

#include "puzzled/puzzlescript.h"

typedef struct {
    double most_presses;
    size_t most_positions;
    size_t estimated_positions; /* the first so many, since estimates are slow */
} ps_trial_limits;

typedef struct {
    bool is_won;
    int presses;      /* the fewest that win */
    size_t positions; /* that it has seen; over the limit if that ended it */
    size_t nearest;   /* the least estimate of the distance to a win */
} ps_trial;

/* Searches breadth first. The outcome does not depend on the processor, the threads or the time;
 * but it does on the fast engine's plans and estimates, so a change to those needs a new version of
 * the generator. False if the budget stops it. */
bool pz_ps_try_level(pz_budget *budget, const pz_puzzlescript_level *level, ps_trial_limits limits,
                     ps_trial *trial);

#endif
