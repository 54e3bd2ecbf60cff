/* The lower bound of a position: the matching, on a floor where frozen boxes count as walls. Keeps
 * both optima. */
#ifndef PZ_SOKOBAN_MATCHING_BOUND_H
#define PZ_SOKOBAN_MATCHING_BOUND_H

#include "sokoban/min_cost_matching.h"
#include "sokoban/solve_context.h"

typedef struct {
    solve_context *ctx;
    pz_arena *arena;
    const search_direction *search_dir;
    const int *height; /* see distances.h; NULL for a bound on pushes */
    distances bare;
    pz_state_table with_fixed; /* by the set of frozen boxes: a pointer to its distances */
    int64_t credit;            /* work that may yet be put into such tables */
    matching matching;
    const distances *table; /* of the last position */
} matching_bound;

bool pz_bound_open(matching_bound *lb, solve_context *ctx, pz_arena *arena,
                   const search_direction *sd, const int *height);

/* NO_MATCHING for a dead position, and also once the budget has expired. */
int pz_bound_of(matching_bound *lb, const position *p);

/* At the least, how a move changes the bound of the last position. NO_MATCHING / 4 or more if the
 * move is fatal. */
static inline int bound_change(const matching_bound *lb, int box, int direction) {
    int to = lb->search_dir->board->next[box][direction];
    return least_change(&lb->matching, box, row_after(lb->table, lb->search_dir, to, direction));
}

#endif
