/* Runs parts of a search on threads that the caller lends (pz_budget_lend_threads). A search that
 * can use several threads makes a child budget for each part, and asks for a thread to run it on.
 *
 * A child is a pz_budget like any other, for pz_spend and for arenas. It shares its root's
 * deadline, cancel flag, memory limit and pool. Its step count, `progress` and `stopped_by` are its
 * own: the search copies what it wants reported into the root's progress, on the solving thread.
 *
 * A child outlives its runs. It can run on a lent thread many times, and between those the solving
 * thread may work under it, in which case its polls call the root's progress callback.
 *
 * Call everything here on the solving thread. */
#ifndef PZ_CORE_CHILD_BUDGET_H
#define PZ_CORE_CHILD_BUDGET_H

#include "core/budget_internal.h"

/* The most threads that a solve under this budget may use, the solving thread included. */
static inline int pz_most_threads(const pz_budget *budget) {
    return budget->most_threads;
}

/* Whether the lender has a thread for this solve now, and its delay is over. It finds out by
 * borrowing one for a moment. Ask before paying for what threads share, as often as for a thread.
 */
bool pz_has_idle_thread(pz_budget *root);

/* Makes a child of a budget that is not itself a child. NULL when the budget refuses the memory. */
pz_budget *pz_child_new(pz_budget *root);

/* Recalls the child, and frees it with its `kept` arena. Close its other arenas first, after
 * pz_child_recall. NULL is allowed. */
void pz_child_free(pz_budget *child);

/* It should return soon after pz_spend(child, ...) fails. That happens when the solve must stop,
 * but also when only this thread is wanted back, so it does not mean that the solve is over. */
typedef void pz_child_fn(pz_budget *child, void *argument);

/* Starts `run(child, argument)` on a lent thread. Returns false at once if the solve has all the
 * threads it may have, or the lender has none idle; asking may take a lock, so ask no more often
 * than about once a millisecond. The child must not be running. */
bool pz_child_start(pz_budget *child, pz_child_fn *run, void *argument);

/* Whether the child is still on its lent thread. Does not block. Once it has returned false, all
 * that `run` wrote is visible, `stopped_by` says why its last pz_spend failed, and the child can
 * be used again. */
bool pz_child_is_running(pz_budget *child);

/* Waits until the child's run returns, for about a millisecond at most, and polls the root. Returns
 * false when the solve must stop. For a solving thread that has no work of its own left. */
bool pz_child_wait(pz_budget *child);

/* Makes the child's next poll fail, and waits until its run returns. Does nothing if it is not
 * running. To stop several at once, call pz_budget_cancel on each running child first. */
void pz_child_recall(pz_budget *child);

#endif
