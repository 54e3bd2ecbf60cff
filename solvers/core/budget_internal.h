/* How searches and readers count their work, poll the budget, and report progress. Most of it is
 * inline, since hot loops call it. */
#ifndef PZ_CORE_BUDGET_INTERNAL_H
#define PZ_CORE_BUDGET_INTERNAL_H

#include "core/arena.h"

/* Sets up a budget with no limits. `root` is NULL, or the budget that this one is a child of. */
void pz_budget_init(pz_budget *budget, pz_budget *root);

/* Calls the progress callback, and checks the deadline and the cancel flag. Returns false when the
 * work must stop. */
bool pz_poll(pz_budget *budget);

/* Counts steps without polling, for work that can't stop halfway. A step is a few nanoseconds. */
static inline void pz_count_steps(pz_budget *budget, size_t steps) {
    budget->steps_until_poll -= (int64_t)steps;
}

/* Counts steps, and polls if a poll is due. Returns false when the work must stop. */
static inline bool pz_spend(pz_budget *budget, size_t steps) {
    pz_count_steps(budget, steps);
    return budget->steps_until_poll > 0 || pz_poll(budget);
}

/* pz_spend for a loop whose iterations are one step each: it counts them 4,096 at a time. */
static inline bool pz_spend_in_loop(pz_budget *budget, size_t iteration) {
    enum { STRIDE = 4096 };
    return iteration % STRIDE != STRIDE - 1 || pz_spend(budget, STRIDE);
}

/* Resets the progress and `stopped_by` for a new solve. Returns false if the budget has expired. */
bool pz_begin_search(pz_budget *budget);

/* All the steps counted so far. Unlike the time, it is the same on every run. */
static inline int64_t pz_work_done(const pz_budget *budget) {
    return budget->steps_granted - budget->steps_until_poll;
}

/* Raises the lower bound in the budget's progress, if this one is higher. It must be proven. */
static inline void pz_report_bound(pz_budget *budget, double lower_bound) {
    if (lower_bound > budget->progress.lower_bound) {
        budget->progress.lower_bound = lower_bound;
    }
}

/* Lowers the best cost in the budget's progress, if this one is lower. */
static inline void pz_report_cost(pz_budget *budget, double cost) {
    if (budget->progress.cost < 0 || cost < budget->progress.cost) {
        budget->progress.cost = cost;
    }
}

/* pz_report_cost, with a copy of the solution's text for pz_budget_best_solution. A solution of
 * equal cost replaces the last one. A child keeps no copy, since its owner may close its `kept`. */
void pz_report_solution(pz_budget *budget, double cost, const char *solution);

#endif
