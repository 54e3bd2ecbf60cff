/* Beam search for frogs. It looks for a shorter solution than the best so far, for puzzles too
 * large for the exact search to finish. solve.c runs it. */
#ifndef PZ_FROGS_FROG_BEAM_H
#define PZ_FROGS_FROG_BEAM_H

#include "frogs/frog_row.h"
#include "search/incumbent.h"

/* Runs one beam, and offers what it finds to `best`, which must have a solution already. Returns
 * false if the budget stops it. */
bool pz_frogs_beam(const frog_puzzle *puzzle, size_t width, pz_incumbent *best);

#endif
