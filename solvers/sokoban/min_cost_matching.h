/* The cheapest pairing of boxes with targets: a lower bound on what is left to do, and a proof that
 * the position is dead when there is none. Keeps both optima.
 *
 * It remembers the last position it was asked about, and repairs only the boxes that differ. */
#ifndef PZ_SOKOBAN_MIN_COST_MATCHING_H
#define PZ_SOKOBAN_MIN_COST_MATCHING_H

#include "sokoban/push_distances.h"

/* No true sum comes near it: 1,024 boxes at 65,534 each. */
enum { NO_MATCHING = 1 << 28 };

typedef struct {
    const board *board;
    pz_budget *budget;
    int size;
    uint64_t *boxes;

    /* By slot; each box has one. */
    int *cell_in, *column_of;
    const distance **row_in;
    int *slot_of; /* by cell */

    /* By column. A box's *price* is the least of its distances less these worths, and each box is
     * paired with a target that gives its price. So the bound is the sum of prices and worths. */
    int *target_potential, *slot_in;

    int *slack, *reached_by, *columns; /* for repairs */
} matching;

bool pz_matching_open(matching *m, pz_arena *arena, const search_direction *sd);

/* The bound, or NO_MATCHING. It is also NO_MATCHING once the budget has expired. */
int pz_match(matching *m, const distances *table, const uint64_t *boxes, int player);

/* The price of a row; at least NO_MATCHING / 2 if it reaches no target. */
static inline int box_potential(const int *target_potential, const distance *row, int size) {
    int potential = NO_MATCHING;
    for (int column = 0; column < size; column++) {
        int net = row[column] == UNREACHABLE ? NO_MATCHING : row[column] - target_potential[column];
        potential = min_int(potential, net);
    }
    return potential;
}

/* At the least, how the bound of the position just matched changes if `box` gets another row. */
static inline int least_change(const matching *m, int box, const distance *row) {
    int slot = m->slot_of[box];
    int column = m->column_of[slot];
    return box_potential(m->target_potential, row, m->size) -
           (m->row_in[slot][column] - m->target_potential[column]);
}

/* At the most: the box keeps its target, which it must still be able to reach. */
static inline int most_change(const matching *m, int box, const distance *row) {
    int slot = m->slot_of[box];
    return row[m->column_of[slot]] - m->row_in[slot][m->column_of[slot]];
}

#endif
