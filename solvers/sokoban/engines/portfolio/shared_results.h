/* The best solution and the bounds that the threads of one solve have found between them. Each
 * thread works on its own copy, in its solve_context, and merges it with this one between slices.
 * Only threads.c uses it. */
#ifndef PZ_SOKOBAN_SHARED_RESULTS_H
#define PZ_SOKOBAN_SHARED_RESULTS_H

#include <pthread.h>

#include "sokoban/engines/solve_context.h"

typedef struct {
    pthread_mutex_t lock; /* guards the rest */
    pz_budget *memory;    /* a child budget that does nothing but own the solution */
    push_list best;
    char *lurd;
    counts cost, bound;
    int fewest_pushes;
} shared_results;

/* Sets it up with no solution. Call it on the solving thread. False if there is no memory. */
bool pz_shared_results_open(shared_results *shared, pz_budget *root);

/* Gives each of the two what the other has that is better. It does not poll, so it works after the
 * deadline too. */
void pz_merge_results(shared_results *shared, solve_context *ctx);

/* Frees it, once no other thread is running. */
void pz_shared_results_close(shared_results *shared);

#endif
