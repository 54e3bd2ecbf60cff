/* The inside of a budget, so that the hot loops' polls can be inlined. */
#ifndef PZ_CORE_BUDGET_INTERNAL_H
#define PZ_CORE_BUDGET_INTERNAL_H

#include <stdatomic.h>

#include "core/arena.h"
#include "puzzled/budget.h"

struct pz_budget {
    int64_t steps_until_poll, steps_granted;
    int64_t deadline_ns;
    atomic_bool cancelled;
    pz_stop stopped_by;

    size_t bytes_used, byte_limit;
    size_t bytes_drawn; /* from the pool: bytes_used, rounded up */
    pz_memory_pool *pool;
    pz_arena kept; /* what is handed to the caller */

    pz_progress progress; /* searches keep it current */
    pz_progress_fn *on_progress;
    void *progress_context;
};

bool pz_poll(pz_budget *budget);

/* For work that can't stop halfway: it brings the next poll nearer. */
static inline void pz_count_steps(pz_budget *budget, size_t steps) {
    budget->steps_until_poll -= (int64_t)steps;
}

static inline bool pz_spend(pz_budget *budget, size_t steps) {
    pz_count_steps(budget, steps);
    return budget->steps_until_poll > 0 || pz_poll(budget);
}

/* For a loop whose turns are a step each, and too short to count one by one. */
static inline bool pz_spend_in_loop(pz_budget *budget, size_t turn) {
    enum { STRIDE = 4096 };
    return turn % STRIDE != STRIDE - 1 || pz_spend(budget, STRIDE);
}

/* Forgets the progress and the refusals of earlier work. False if the budget has expired. */
bool pz_begin_search(pz_budget *budget);

/* All the steps counted so far: a clock that reads the same on every run. */
static inline int64_t pz_work_done(const pz_budget *budget) {
    return budget->steps_granted - budget->steps_until_poll;
}

static inline void pz_report_bound(pz_budget *budget, double lower_bound) {
    if (lower_bound > budget->progress.lower_bound) {
        budget->progress.lower_bound = lower_bound;
    }
}

static inline void pz_report_cost(pz_budget *budget, double cost) {
    if (budget->progress.cost < 0 || cost < budget->progress.cost) {
        budget->progress.cost = cost;
    }
}

/* A refusal is noted in `stopped_by`, but stops nothing: the caller may have a thriftier way. */
bool pz_charge(pz_budget *budget, size_t bytes);
void pz_refund(pz_budget *budget, size_t bytes);
void pz_note_no_memory(pz_budget *budget);

#endif
