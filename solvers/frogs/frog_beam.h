/* Beam search for frogs, which shortens a solution of a row too long to prove. solve.c runs it. */
#ifndef PZ_FROGS_FROG_BEAM_H
#define PZ_FROGS_FROG_BEAM_H

#include "frogs/frog_row.h"
#include "search/incumbent.h"

/* Runs one beam, and offers what it finds to `best`, which must have a solution already. Returns
 * false if the budget stops it. */
bool pz_frogs_beam(const frog_puzzle *puzzle, size_t width, pz_incumbent *best);

#endif
