/* Tables of push distances: the fewest pushes that bring a lone box from each of its states to
 * each target. They are the costs of the matching bound, and the packing plan measures with them
 * too. */
#ifndef PZ_SOKOBAN_PUSH_DISTANCES_H
#define PZ_SOKOBAN_PUSH_DISTANCES_H

#include "sokoban/board/search_direction.h"

typedef uint16_t distance;
enum { UNREACHABLE = UINT16_MAX };

typedef struct {
    box_state_map box_states;
    int width;      /* the number of targets */
    distance *rows; /* a row for each box state, then one for a box fixed on each target */
    const uint64_t *fixed;
    const int *target_of; /* by cell: the column of a target */
} distances;

/* Builds the table in `arena`. False if the budget stops the work. `fixed`, if given, holds
 * boxes on targets that count as walls; it must outlive the table.
 *
 * Without `height`, a push costs 1. With it, a push costs 1 plus the height that the player
 * loses by it. Heights must differ by at most 1 between neighbouring cells. The player then has
 * to walk a step for each unit of height that he regains, so the distances bound his moves and
 * not just his pushes. */
bool pz_distances_open(distances *d, pz_arena *arena, const search_direction *sd,
                       const uint64_t *fixed, const int *height);

/* The distances from a box state to each target. */
static inline const distance *box_state_row(const distances *d, int box_state) {
    return d->rows + (size_t)box_state * (size_t)d->width;
}

/* The distances of the box on the cell `box`, with the player on the cell `player`. */
static inline const distance *row_of(const distances *d, int box, int player) {
    if (d->fixed && has(d->fixed, box)) {
        return box_state_row(d, d->box_states.state_count + d->target_of[box]);
    }
    return box_state_row(d, box_state_of(&d->box_states, box, player));
}

/* The distances of a box that has just moved in `direction` to the cell `box`. */
static inline const distance *row_after(const distances *d, const search_direction *sd, int box,
                                        int direction) {
    return box_state_row(
        d, d->box_states.of[box].by_side[sd->pulls ? direction : opposite(direction)]);
}

/* By cell: the walking distance to the nearest cell of `from`, ignoring boxes. NULL if there is
 * no memory. */
int *pz_steps_from(pz_arena *arena, const board *b, const uint64_t *from);

#endif
