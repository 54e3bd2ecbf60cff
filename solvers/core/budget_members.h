/* The members of pz_budget, which are hidden from the library's users. Only types are here: the
 * functions are in memory_limits.h, arena.h and budget_internal.h.
 *
 * A budget that the caller made is a root. A search may make children of it, to run on lent threads
 * (child_budget.h). A child has its own step count, progress and `stopped_by`, and uses the root's
 * deadline and memory limit. */
#ifndef PZ_CORE_BUDGET_MEMBERS_H
#define PZ_CORE_BUDGET_MEMBERS_H

#include <stdatomic.h>

#include "puzzled/budget.h"

/* Blocks of memory that are charged to a budget and freed together. arena.h has its functions. */
typedef struct {
    pz_budget *budget;
    struct pz_block *blocks;
} pz_arena;

struct pz_budget {
    int64_t steps_until_poll;
    int64_t steps_granted; /* the steps done so far, plus steps_until_poll */
    atomic_bool cancelled;
    pz_stop stopped_by;

    pz_progress progress; /* searches keep it current */
    pz_progress_fn *on_progress;
    void *progress_context;
    char *best_solution; /* in `kept`; see pz_report_solution */
    double best_solution_cost;

    pz_arena kept;      /* holds what is returned to the caller */
    size_t own_bytes;   /* held by this budget's arenas, without its children's */
    size_t bytes_drawn; /* from the pool: own_bytes, rounded up */

    pz_budget *root; /* itself, unless it is a child */
    bool is_lent;    /* a child that is on a lent thread now */

    /* Only the root's are used. */
    _Atomic int64_t deadline_ns;
    atomic_size_t total_bytes; /* held by the root and its children */
    atomic_size_t byte_limit;
    pz_memory_pool *pool;
    int most_threads, threads_lent;
    int64_t thread_delay_ns;
    int64_t alone_until_ns; /* the end of that delay for the present solve; 0 without one */
    pz_lend_fn *lend;
    void *lend_context;
};

#endif
