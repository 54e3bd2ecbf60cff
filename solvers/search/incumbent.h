/* The incumbent: the best solution found so far, with the best proven lower bound. All the searches
 * that work on one puzzle on one thread share one. Each offers it solutions and bounds, and prunes
 * by its cost; the solution is optimal once the bound reaches that cost. */
#ifndef PZ_SEARCH_INCUMBENT_H
#define PZ_SEARCH_INCUMBENT_H

#include <limits.h>

#include "core/budget_internal.h"
#include "puzzled/result.h"

/* As a cost, it means that no solution is known. As a bound, it means that there is none. */
enum { NO_SOLUTION = INT_MAX };

/* A list of moves. A move is a byte whose meaning only the puzzle knows. */
typedef PZ_ARRAY(uint8_t) pz_move_list;

/* A solution's cost, and a second count that breaks ties. */
typedef struct {
    int first, second;
} counts;

/* Writes a solution as the text that pz_budget_best_solution gives. NULL without memory. */
typedef char *pz_write_solution_fn(pz_arena *arena, const void *puzzle, const pz_move_list *moves);

typedef struct {
    pz_arena *arena;    /* holds `moves` */
    pz_move_list moves; /* followed by a zero byte */
    int cost, lower_bound;
    int second_count, second_bound; /* that bound is among the solutions of least cost */
    bool accepts_any;               /* the first solution decides the solve */
    bool proves_second_count;       /* the solve goes on until that is proven too */

    bool reports;                /* to the budget's progress */
    pz_write_solution_fn *write; /* NULL if the moves are letters, and so their own text */
    const void *puzzle;
} pz_incumbent;

/* An incumbent with no solution yet. It reports if it is given a `write`. */
static inline pz_incumbent pz_no_incumbent(pz_arena *arena, pz_write_solution_fn *write,
                                           const void *puzzle) {
    return (pz_incumbent){.arena = arena,
                          .cost = NO_SOLUTION,
                          .reports = write != NULL,
                          .write = write,
                          .puzzle = puzzle};
}

static inline counts counts_of(const pz_incumbent *best) {
    return (counts){best->cost, best->second_count};
}

static inline bool is_less(counts one, counts other) {
    return one.first < other.first || (one.first == other.first && one.second < other.second);
}

/* Keeps a copy of a solution if it costs less than the best. False if the memory is refused. */
bool pz_offer_solution(pz_incumbent *best, const uint8_t *moves, size_t count, int cost);

/* Makes a solution the best. It takes over `moves`, which are in its arena and end in a zero. */
void pz_replace_solution(pz_incumbent *best, uint8_t *moves, size_t count, counts cost);

/* Gives `best` the solution and the bounds of `other`, where they are better. It does not poll. */
void pz_merge_incumbent(pz_incumbent *best, const pz_incumbent *other);

/* Records a proof that no solution cheaper than the incumbent costs less than `bound`. */
static inline void pz_offer_bound(pz_incumbent *best, int bound) {
    int capped = bound < best->cost ? bound : best->cost;
    if (capped > best->lower_bound) {
        best->lower_bound = capped;
        if (best->reports && capped != NO_SOLUTION) {
            pz_report_bound(best->arena->budget, capped);
        }
    }
}

/* Whether the solution's cost is the least, or it is proven that there is no solution. */
static inline bool pz_is_proven(const pz_incumbent *best) {
    return best->lower_bound >= best->cost;
}

/* Whether the solve has all that was asked for, or has proven that there is no solution. */
static inline bool pz_is_decided(const pz_incumbent *best) {
    if (!pz_is_proven(best)) {
        return best->accepts_any && best->cost != NO_SOLUTION;
    }
    return !best->proves_second_count || best->cost == NO_SOLUTION ||
           best->second_bound >= best->second_count;
}

/* The result for an incumbent that has a solution, without its path. Its text is NULL without
 * memory; with no `write`, it is `moves` itself. */
pz_result pz_result_of(const pz_incumbent *best);

#endif
