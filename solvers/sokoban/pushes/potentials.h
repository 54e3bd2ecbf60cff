/* The matching of the start, split up among the boxes.
 *
 * Each target has a worth, and each stance a price: its least distance less worth. The pushes of
 * any solution are at least the sum of the prices and worths, and exceed it by the *waste* of its
 * pushes: one that lowers a price by 1 wastes nothing. Unlike the matching, waste adds up box by
 * box, so it can be measured with some boxes taken away. */
#ifndef PZ_SOKOBAN_POTENTIALS_H
#define PZ_SOKOBAN_POTENTIALS_H

#include "sokoban/min_cost_matching.h"
#include "sokoban/solve_context.h"

typedef struct {
    const box_state_map *box_states;
    int *of;               /* by stance */
    uint64_t *tight;       /* the targets on which a box can stay without waste */
    int *target_potential; /* by cell, for targets */
    int total;             /* the bound of the start; NO_MATCHING if it is dead */
} potentials;

bool pz_potentials_open(potentials *pr, pz_arena *arena, const search_direction *sd);

/* Works them out anew, from the position that `m` matched last. */
void pz_update_potentials(potentials *pr, const search_direction *sd, const distances *table,
                          const matching *m);

static inline path_limits without_excess(const potentials *pr, const uint64_t *ends) {
    return (path_limits){.box_states = pr->box_states, .potential = pr->of, .ends = ends};
}

static inline int potential_at(const potentials *pr, int box, int player) {
    return pr->of[box_state_of(pr->box_states, box, player)];
}

#endif
