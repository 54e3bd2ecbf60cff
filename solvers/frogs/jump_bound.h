/* Three lower bounds on the jumps from a row of frogs to a target row. frog_proof.c takes the
 * largest. Each is also consistent: one jump changes it by at most 1. jump_bound.c has the reasons.
 *
 * Frogs of one colour are alike, so the bounds match them in order: the leftmost of a colour has
 * that colour's leftmost cup in the target as its home, and so on. No other matching has less
 * travel, or fewer pairs that must pass each other. */
#ifndef PZ_FROGS_JUMP_BOUND_H
#define PZ_FROGS_JUMP_BOUND_H

#include "frogs/frog_row.h"

/* A row to be reached. Its frogs are numbered by colour, and within a colour from left to right. */
typedef struct {
    const frog_puzzle *puzzle;
    frog_row row;
    uint8_t first_frog[MAX_COLOURS + 1]; /* by colour; the empty cup is frog 0 */
    uint8_t home[PZ_FROGS_MAX_CUPS];     /* by frog */
} frog_target;

void pz_frog_target_init(frog_target *target, const frog_puzzle *puzzle, const frog_row *row);

/* Writes the home of the frog in each cup, and for the empty cup the target's empty cup. */
void pz_find_homes(const frog_target *target, const frog_row *row, uint8_t *homes);

/* From the distance that each colour must travel in each direction. It is 0 at the target only. */
int pz_travel_bound(const frog_target *target, const frog_row *row);

/* From the frogs, and the empty cup itself, that must cross each boundary between two cups. */
int pz_crossing_bound(const frog_target *target, const frog_row *row);

/* From the pairs of frogs that must pass each other. The longest jump must be at least 2. */
int pz_inversion_bound(const frog_target *target, const frog_row *row);

#endif
