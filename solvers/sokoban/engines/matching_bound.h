/* The lower bound that the engines use for a position: the minimum-cost matching of boxes to
 * targets, with push distances measured on a floor where frozen boxes count as walls. It is
 * admissible, and a position without a matching is dead. */
#ifndef PZ_SOKOBAN_MATCHING_BOUND_H
#define PZ_SOKOBAN_MATCHING_BOUND_H

#include "sokoban/bounds/min_cost_matching.h"
#include "sokoban/engines/solve_context.h"

typedef struct {
    solve_context *ctx;
    pz_arena *arena;
    const search_direction *search_dir;
    distances bare;
    pz_state_table with_fixed; /* from a set of frozen boxes to a pointer to its distances */
    int64_t credit;            /* the work that may still be spent on building such tables */
    matching matching;
    const distances *table; /* the distances used for the last position */
} matching_bound;

/* Builds the tables for one direction in `arena`. False if the budget stops the work. */
bool pz_bound_open(matching_bound *lb, solve_context *ctx, pz_arena *arena,
                   const search_direction *sd);

/* The bound of a position. NO_MATCHING if it is dead, and also once the budget has expired. */
int pz_bound_of(matching_bound *lb, const position *p);

/* A lower bound on how much moving `box` one step changes the bound of the last position.
 * NO_MATCHING / 4 or more if the box could then reach no target. */
static inline int bound_change(const matching_bound *lb, int box, int direction) {
    int to = lb->search_dir->board->next[box][direction];
    return least_change(&lb->matching, box, row_after(lb->table, lb->search_dir, to, direction));
}

#endif
