/* What it costs at the least to bring a box to each target, were it alone on the floor. */
#ifndef PZ_SOKOBAN_PUSH_DISTANCES_H
#define PZ_SOKOBAN_PUSH_DISTANCES_H

#include "sokoban/search_direction.h"

typedef uint16_t distance;
enum { UNREACHABLE = UINT16_MAX };

typedef struct {
    box_state_map box_states;
    int width;      /* the number of targets */
    distance *rows; /* a row for each stance, then one for each target with a box fixed on it */
    const uint64_t *fixed;
    const int *target_of; /* by cell: its column */
} distances;

/* `fixed`, if given, holds boxes on targets that count as walls. It must outlive the table.
 *
 * With no `height`, a push costs 1. With one, a push costs 1 plus the height that the player loses
 * by it. Heights must differ by at most 1 between neighbours: he then has to walk a step for each
 * unit that he regains, and the sum bounds his moves, not just his pushes. */
bool pz_distances_open(distances *d, pz_arena *arena, const search_direction *sd,
                       const uint64_t *fixed, const int *height);

static inline const distance *box_state_row(const distances *d, int box_state) {
    return d->rows + (size_t)box_state * (size_t)d->width;
}

static inline const distance *row_of(const distances *d, int box, int player) {
    if (d->fixed && has(d->fixed, box)) {
        return box_state_row(d, d->box_states.state_count + d->target_of[box]);
    }
    return box_state_row(d, box_state_of(&d->box_states, box, player));
}

/* The row of a box that has just been moved in a direction to `box`. */
static inline const distance *row_after(const distances *d, const search_direction *sd, int box,
                                        int direction) {
    return box_state_row(
        d, d->box_states.of[box].by_side[sd->pulls ? direction : opposite(direction)]);
}

/* The steps from each cell to the nearest of `from`; NULL when the budget refuses. */
int *pz_steps_from(pz_arena *arena, const board *b, const uint64_t *from);

#endif
