/* A budget bounds the time and memory of a piece of work, and lets another thread cancel it.
 *
 * It also owns the memory: whatever a function returns (a level, a path, a message) lives until
 * the budget it was given is freed. One thread uses a budget at a time; only pz_budget_cancel
 * may be called beside it. Work under different budgets may run in parallel, on shared puzzles. */
#ifndef PUZZLED_BUDGET_H
#define PUZZLED_BUDGET_H

#include "puzzled/common.h"

PZ_BEGIN_DECLS

typedef struct pz_budget pz_budget;

typedef enum {
    PZ_NOT_STOPPED,
    PZ_STOPPED_BY_TIME,
    PZ_STOPPED_BY_MEMORY,
    PZ_STOPPED_BY_CANCEL
} pz_stop;

/* A budget with no limits, or NULL when there is no memory for one. */
pz_budget *pz_budget_new(void);
void pz_budget_free(pz_budget *budget);

/* Nanoseconds on CLOCK_MONOTONIC, the clock of deadlines. */
int64_t pz_now_ns(void);

/* Ends work `milliseconds` from now, or at a deadline. Either replaces the earlier limit. */
void pz_budget_limit_time(pz_budget *budget, int64_t milliseconds);
void pz_budget_set_deadline(pz_budget *budget, int64_t deadline_ns);
int64_t pz_budget_deadline(const pz_budget *budget);

/* Allows `bytes` on top of what the budget holds now. SIZE_MAX lifts the limit. */
void pz_budget_limit_memory(pz_budget *budget, size_t bytes);
size_t pz_budget_memory_used(const pz_budget *budget);

/* Stops the work at its next poll, for good. Safe from any thread and from a signal handler. */
void pz_budget_cancel(pz_budget *budget);

/* In the units of the result. Within one solve the cost only falls, and the others only rise. */
typedef struct {
    uint64_t expanded;  /* positions searched so far */
    double lower_bound; /* no solution costs less */
    double cost;        /* of the solution that stopping now would give; -1 while there is none */
} pz_progress;

/* Called on the working thread at every poll, some thousands of times a second. It may block.
 * Returning false cancels the budget. */
typedef bool pz_progress_fn(void *context, const pz_progress *progress);
void pz_budget_on_progress(pz_budget *budget, pz_progress_fn *callback, void *context);

/* Memory that many budgets draw on. A budget that holds over a megabyte is refused the last
 * eighth, so that hungry searches can't starve small ones. Free it after its budgets. */
typedef struct pz_memory_pool pz_memory_pool;
pz_memory_pool *pz_memory_pool_new(size_t bytes);
void pz_memory_pool_free(pz_memory_pool *pool);
size_t pz_memory_pool_used(const pz_memory_pool *pool);

/* A share of `whole` for one kind of work: what its budgets hold counts against both. */
pz_memory_pool *pz_memory_pool_within(pz_memory_pool *whole, size_t bytes);

/* Call it before the budget holds anything. */
void pz_budget_draw_on(pz_budget *budget, pz_memory_pool *pool);

/* The rest puts a caller's own work under the same limits. */

/* Counts `steps` of work, each a few nanoseconds' worth, and polls when enough has gathered.
 * False when the work must stop. */
bool pz_budget_spend(pz_budget *budget, size_t steps);

/* Whether the deadline has passed or the budget is cancelled. Calls no callback. */
bool pz_budget_expired(pz_budget *budget);

/* Why the last piece of work was cut short. */
pz_stop pz_budget_stopped_by(const pz_budget *budget);

/* Like realloc and free. NULL when the budget refuses; the old block then stays valid. */
void *pz_budget_resize(pz_budget *budget, void *block, size_t bytes);
void pz_budget_release(pz_budget *budget, void *block);

PZ_END_DECLS

#endif
