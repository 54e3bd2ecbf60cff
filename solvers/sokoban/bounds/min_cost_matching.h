/* The minimum-cost perfect matching of boxes to targets (the assignment problem). Its cost is a
 * lower bound on the pushes that remain, and a position without one is dead.
 *
 * It keeps the matching of the last position, and rematches only the boxes that differ. */
#ifndef PZ_SOKOBAN_MIN_COST_MATCHING_H
#define PZ_SOKOBAN_MIN_COST_MATCHING_H

#include "sokoban/bounds/push_distances.h"

/* Far above any real cost, which is at most 1,024 boxes at 65,534 pushes each. */
enum { NO_MATCHING = 1 << 28 };

typedef struct {
    const board *board;
    pz_budget *budget;
    int size;
    uint64_t *boxes;

    /* By slot. A box keeps its slot while it moves. A column is the number of a target. */
    int *cell_in, *column_of;
    const distance **row_in;
    int *slot_of; /* by cell */

    /* By column. The potentials are the dual variables of the assignment problem. A box's
     * potential is the minimum over targets of its distance minus the target's potential, and
     * each box is matched to a target that attains this minimum. So the cost is the sum of all
     * potentials. */
    int *target_potential, *slot_in;

    bool has_drifted;                  /* a potential has fallen so far that all must be reset */
    int *slack, *reached_by, *columns; /* scratch for finding an augmenting path */
} matching;

/* Allocates a matching for the boxes of one direction. False if there is no memory. */
bool pz_matching_open(matching *m, pz_arena *arena, const search_direction *sd);

/* Matches a position and returns the cost. NO_MATCHING if there is no matching, and also once
 * the budget has expired. */
int pz_match(matching *m, const distances *table, const uint64_t *boxes, int player);

/* The potential of a box with this row of distances; at least NO_MATCHING / 2 if it can reach no
 * target. */
static inline int box_potential(const int *target_potential, const distance *row, int size) {
    int potential = NO_MATCHING;
    for (int column = 0; column < size; column++) {
        int net = row[column] == UNREACHABLE ? NO_MATCHING : row[column] - target_potential[column];
        potential = min_int(potential, net);
    }
    return potential;
}

/* The potential of a box of the last matching. */
static inline int matched_potential(const matching *m, int box) {
    int slot = m->slot_of[box];
    int column = m->column_of[slot];
    return m->row_in[slot][column] - m->target_potential[column];
}

/* A lower bound on how the cost of the last matching changes if `box` gets this row of
 * distances. */
static inline int least_change(const matching *m, int box, const distance *row) {
    return box_potential(m->target_potential, row, m->size) - matched_potential(m, box);
}

/* An upper bound on that change: the box keeps its target, which it must still be able to reach. */
static inline int most_change(const matching *m, int box, const distance *row) {
    int slot = m->slot_of[box];
    return row[m->column_of[slot]] - m->row_in[slot][m->column_of[slot]];
}

#endif
