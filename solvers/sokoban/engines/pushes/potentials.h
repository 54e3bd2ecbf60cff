/* The dual solution of a matching, tabulated for every box state. conflict_bound.c and the goal
 * macros use it to tell which pushes are consistent with the lower bound.
 *
 * Each target has a potential, and a box state's potential is the minimum over targets of its
 * distance minus the target's potential. The *excess* of a push is 1 plus the change in its
 * box's potential, and is never negative. A solution's pushes are at least the sum of the
 * potentials at the start plus the excess of all its pushes. Unlike the cost of a matching,
 * excess adds up box by box, so it can be measured with some boxes removed. */
#ifndef PZ_SOKOBAN_POTENTIALS_H
#define PZ_SOKOBAN_POTENTIALS_H

#include "sokoban/bounds/min_cost_matching.h"
#include "sokoban/engines/solve_context.h"

typedef struct {
    const box_state_map *box_states;
    int *of;               /* by box state */
    uint64_t *tight;       /* the targets on which a box can end without excess */
    int *target_potential; /* by cell, for targets */
    int total;             /* the bound of the start; NO_MATCHING if it is dead */
} potentials;

/* Computes the potentials of the start position's matching. False if the budget stops the work. */
bool pz_potentials_open(potentials *pr, pz_arena *arena, const search_direction *sd);

/* Replaces the potentials with those of the position that `m` matched last. */
void pz_update_potentials(potentials *pr, const search_direction *sd, const distances *table,
                          const matching *m);

/* Limits for pz_find_box_paths that allow only pushes without excess. */
static inline path_limits without_excess(const potentials *pr, const uint64_t *ends) {
    return (path_limits){.box_states = pr->box_states, .potential = pr->of, .ends = ends};
}

/* The potential of the box on the cell `box`, with the player on the cell `player`. */
static inline int potential_at(const potentials *pr, int box, int player) {
    return pr->of[box_state_of(pr->box_states, box, player)];
}

#endif
