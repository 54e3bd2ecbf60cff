/* The frogs' lower bounds, each computed from a whole row, with the argument for each. */
#include "frogs/jump_bound.h"

#include <string.h>

#include "core/direction.h"

void pz_frog_target_init(frog_target *target, const frog_puzzle *puzzle, const frog_row *row) {
    *target = (frog_target){.puzzle = puzzle, .row = *row};
    uint8_t frogs = 0;
    for (int colour = 0; colour <= puzzle->colours; colour++) {
        target->first_frog[colour] = frogs;
        for (int cup = 0; cup < puzzle->cups; cup++) {
            if (row->cups[cup] == colour) {
                target->home[frogs++] = (uint8_t)cup;
            }
        }
    }
}

void pz_find_homes(const frog_target *target, const frog_row *row, uint8_t *homes) {
    uint8_t next_frog[MAX_COLOURS + 1];
    memcpy(next_frog, target->first_frog, sizeof next_frog);
    for (int cup = 0; cup < target->puzzle->cups; cup++) {
        homes[cup] = target->home[next_frog[row->cups[cup]]++];
    }
}

static int divide_up(int amount, int divisor) {
    return (amount + divisor - 1) / divisor;
}

/* A jump lessens the travel of one colour in one direction, and by at most `max_jump`. */
int pz_travel_bound(const frog_target *target, const frog_row *row) {
    const frog_puzzle *puzzle = target->puzzle;
    uint8_t homes[PZ_FROGS_MAX_CUPS];
    pz_find_homes(target, row, homes);
    int rightward[MAX_COLOURS + 1] = {0};
    int leftward[MAX_COLOURS + 1] = {0};
    for (int cup = 0; cup < puzzle->cups; cup++) {
        rightward[row->cups[cup]] += max_int(homes[cup] - cup, 0);
        leftward[row->cups[cup]] += max_int(cup - homes[cup], 0);
    }
    int jumps = 0;
    for (int colour = 1; colour <= puzzle->colours; colour++) {
        jumps += divide_up(rightward[colour], puzzle->max_jump) +
                 divide_up(leftward[colour], puzzle->max_jump);
    }
    return jumps;
}

/* The frogs left of a boundary that don't belong there must cross it to the right, and as many must
 * cross to the left. A frog that crosses takes the empty cup the other way, so crossings alternate.
 * The empty cup must also travel out to the farthest unfinished cup on each side, and come back,
 * which is a crossing each way of every boundary between.
 *
 * No jump crosses two boundaries that are `max_jump` or more apart. So for each direction, the
 * crossings of any such set of boundaries add up to a bound; the loop finds the best set. A jump
 * lowers only the counts of the boundaries that it crosses, in its own direction, and each by 1. */
int pz_crossing_bound(const frog_target *target, const frog_row *row) {
    const frog_row *goal = &target->row;
    int max_jump = target->puzzle->max_jump;
    int first = 0;
    int last = target->puzzle->cups - 1;
    while (first < row->gap && row->cups[first] == goal->cups[first]) {
        first++;
    }
    while (last > row->gap && row->cups[last] == goal->cups[last]) {
        last--;
    }
    int8_t excess[MAX_COLOURS + 1] = {0}; /* by colour, left of the boundary; the empty cup too */
    int misplaced = 0;                    /* the sum of those that are positive */
    /* For each boundary, the best sum of the boundaries that are at least a jump to its left. */
    int16_t rightward_before[2 * PZ_FROGS_MAX_CUPS] = {0};
    int16_t leftward_before[2 * PZ_FROGS_MAX_CUPS] = {0};
    int rightward = 0;
    int leftward = 0;
    for (int cup = first; cup < last; cup++) {
        misplaced += excess[row->cups[cup]]++ >= 0;
        misplaced -= --excess[goal->cups[cup]] >= 0;
        int crossings = max_int(misplaced, 1);
        rightward = max_int(rightward, rightward_before[cup] + crossings - (excess[0] > 0));
        leftward = max_int(leftward, leftward_before[cup] + crossings - (excess[0] < 0));
        rightward_before[cup + max_jump] = (int16_t)rightward;
        leftward_before[cup + max_jump] = (int16_t)leftward;
    }
    return rightward + leftward;
}

/* A jump takes one frog past at most `max_jump` - 1 others. */
int pz_inversion_bound(const frog_target *target, const frog_row *row) {
    uint8_t homes[PZ_FROGS_MAX_CUPS];
    pz_find_homes(target, row, homes);
    uint64_t homes_to_the_left = 0;
    int inversions = 0;
    for (int cup = 0; cup < target->puzzle->cups; cup++) {
        if (cup != row->gap) {
            inversions += __builtin_popcountll(homes_to_the_left >> homes[cup]);
            homes_to_the_left |= UINT64_C(1) << homes[cup];
        }
    }
    return divide_up(inversions, target->puzzle->max_jump - 1);
}
