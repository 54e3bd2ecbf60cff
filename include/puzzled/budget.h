/* A budget limits the time, memory and threads of a piece of work, and lets another thread cancel
 * it. Nearly every function of the library takes one as its first argument.
 *
 * It also owns the memory: whatever a function returns (a level, a path, a message) lives until
 * the budget it was given is freed. One thread uses a budget at a time; other threads may call only
 * pz_budget_cancel on it. Work under different budgets may run in parallel, on shared puzzles.
 *
 * Running work "polls" its budget about every 0.1 ms: it calls the progress callback, and checks
 * the deadline and the cancel flag. */
#ifndef PUZZLED_BUDGET_H
#define PUZZLED_BUDGET_H

#include "puzzled/common.h"

PZ_BEGIN_DECLS

typedef struct pz_budget pz_budget;

/* Which limit cut a piece of work short. */
typedef enum {
    PZ_NOT_STOPPED,
    PZ_STOPPED_BY_TIME,
    PZ_STOPPED_BY_MEMORY,
    PZ_STOPPED_BY_CANCEL
} pz_stop;

/* Makes a budget with no limit on time or memory. NULL when there is no memory for one. */
pz_budget *pz_budget_new(void);

/* Frees the budget, and everything that was returned under it. NULL is allowed. */
void pz_budget_free(pz_budget *budget);

/* The time in nanoseconds on CLOCK_MONOTONIC, which is the clock that deadlines use. */
int64_t pz_now_ns(void);

/* Ends work `milliseconds` from now, or at a deadline. Either replaces the earlier limit. */
void pz_budget_limit_time(pz_budget *budget, int64_t milliseconds);
void pz_budget_set_deadline(pz_budget *budget, int64_t deadline_ns);

/* The deadline; INT64_MAX if there is none. */
int64_t pz_budget_deadline(const pz_budget *budget);

/* Allows `bytes` on top of what the budget holds now. SIZE_MAX lifts the limit. */
void pz_budget_limit_memory(pz_budget *budget, size_t bytes);

/* The bytes that the budget holds now. */
size_t pz_budget_memory_used(const pz_budget *budget);

/* Stops the work at its next poll, and all later work under this budget. Safe from any thread and
 * from a signal handler. */
void pz_budget_cancel(pz_budget *budget);

/* How far a solve has got, in the units of its result. Within one solve the cost only falls, and
 * the other two only rise. */
typedef struct {
    uint64_t expanded;  /* positions searched so far */
    double lower_bound; /* no solution costs less */
    double cost;        /* of the solution that stopping now would give; -1 while there is none */
} pz_progress;

/* Sets the progress callback, which the working thread calls at every poll. The callback may block,
 * and may move the deadline. If it returns false, the budget is cancelled. */
typedef bool pz_progress_fn(void *context, const pz_progress *progress);
void pz_budget_on_progress(pz_budget *budget, pz_progress_fn *callback, void *context);

/* For the progress callback: the solution whose cost is `progress->cost`, or NULL if there is none.
 * It is the letters of the moves or, for frogs, the rows with a space between each two. The string
 * is valid until the callback returns. */
const char *pz_budget_best_solution(const pz_budget *budget);

/* ---- Lending threads ---- */

/* A part of a solve that is to run on a lent thread. */
typedef void pz_work_fn(pz_budget *child);

/* Called on the solving thread to ask for one more thread. If none is idle, return false at once.
 * Otherwise have that thread call `work(child)` once, soon, and return true.
 *
 * `child` shares the deadline, the cancel flag, the memory limit and the pool of the solve's
 * budget. To be able to take the thread back, set a progress callback on `child` before calling
 * `work`: when it returns false, `work` returns, and the solve goes on with one thread fewer. That
 * callback should not block, since the solve waits for `work` before it ends. Don't free `child`,
 * and don't use it once `work` has returned. */
typedef bool pz_lend_fn(void *context, pz_work_fn *work, pz_budget *child);

/* Lets a solve use up to `most_threads` threads, the caller's own included. The library starts no
 * thread: it asks `lend` for each, and may ask again later. Solves that can't use a second thread
 * never ask. */
void pz_budget_lend_threads(pz_budget *budget, int most_threads, pz_lend_fn *lend, void *context);

/* Makes each later solve run alone for this long before it asks for a thread, so that a quicker one
 * repeats exactly. The default is 0, with which a solve asks after a few milliseconds. */
void pz_budget_delay_threads(pz_budget *budget, int milliseconds);

/* ---- Memory pools ---- */

/* A limit on the memory that many budgets hold together. A budget that holds over a megabyte is
 * refused the pool's last eighth, so that large searches can't starve small ones. */
typedef struct pz_memory_pool pz_memory_pool;

/* Makes a pool of `bytes`. NULL when there is no memory for one. */
pz_memory_pool *pz_memory_pool_new(size_t bytes);

/* Makes a pool inside `whole`, for one kind of work: what its budgets hold counts against both. */
pz_memory_pool *pz_memory_pool_within(pz_memory_pool *whole, size_t bytes);

/* Frees a pool. Free its budgets, and the pools inside it, first. */
void pz_memory_pool_free(pz_memory_pool *pool);

/* The bytes that the pool's budgets hold now. */
size_t pz_memory_pool_used(const pz_memory_pool *pool);

/* Counts the budget's memory against a pool. Call it before the budget holds anything. */
void pz_budget_draw_on(pz_budget *budget, pz_memory_pool *pool);

/* ---- Putting the caller's own work under a budget ---- */

/* Counts `steps` of work, each of a few nanoseconds, and polls when enough have gathered. Returns
 * false when the work must stop. */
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
