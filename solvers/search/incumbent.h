/* The incumbent: the best solution found so far, with the best proven lower bound. All the searches
 * that work on one puzzle share one. Each offers it solutions and bounds, and prunes by its cost;
 * the solution is optimal once the bound reaches that cost. */
#ifndef PZ_SEARCH_INCUMBENT_H
#define PZ_SEARCH_INCUMBENT_H

#include <limits.h>

#include "core/budget_internal.h"
#include "puzzled/result.h"

enum { NO_SOLUTION = INT_MAX };

/* A list of moves. A move is the number of the cell that becomes empty. */
typedef PZ_ARRAY(uint8_t) pz_move_list;

/* Writes a solution as the text that pz_budget_best_solution gives. NULL without memory. */
typedef char *pz_write_solution_fn(pz_arena *arena, const void *puzzle, const pz_move_list *moves);

typedef struct {
    pz_arena *arena; /* holds `moves` */
    pz_move_list moves;
    int cost; /* the number of moves, or NO_SOLUTION */
    int lower_bound;

    /* With these, costs and bounds also go to the budget's progress. A search for one part of a
     * solution leaves them NULL. */
    pz_write_solution_fn *write;
    const void *puzzle;
} pz_incumbent;

/* An incumbent with no solution yet. */
static inline pz_incumbent pz_no_incumbent(pz_arena *arena, pz_write_solution_fn *write,
                                           const void *puzzle) {
    return (pz_incumbent){.arena = arena, .cost = NO_SOLUTION, .write = write, .puzzle = puzzle};
}

/* Keeps a copy of a solution if it is shorter than the best. False if the memory is refused. */
bool pz_offer_solution(pz_incumbent *best, const uint8_t *moves, size_t count);

/* Records a proof that no solution shorter than the incumbent has fewer than `bound` moves. */
static inline void pz_offer_bound(pz_incumbent *best, int bound) {
    int capped = bound < best->cost ? bound : best->cost;
    if (capped > best->lower_bound) {
        best->lower_bound = capped;
        if (best->write) {
            pz_report_bound(best->arena->budget, capped);
        }
    }
}

/* Whether there is nothing left to search for: the solution is optimal, or none exists. */
static inline bool pz_is_proven(const pz_incumbent *best) {
    return best->lower_bound >= best->cost;
}

/* The result for an incumbent that has a solution. The caller adds the solution's text and path. */
pz_result pz_result_of(const pz_incumbent *best);

#endif
