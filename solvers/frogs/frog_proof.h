/* The exact search for frogs: search/bidirectional.h with the bounds of jump_bound.h and, for a
 * hard puzzle of many colours, those of merged_colours.h. */
#ifndef PZ_FROGS_FROG_PROOF_H
#define PZ_FROGS_FROG_PROOF_H

#include "frogs/frog_row.h"
#include "search/incumbent.h"

typedef struct frog_proof frog_proof;

/* Sets up the search in `arena`. The longest jump must be at least 2. If `merged_rows` is not 0, it
 * first builds two databases of at most so many rows. NULL if the budget stops it. */
frog_proof *pz_frog_proof_new(pz_arena *arena, const frog_puzzle *puzzle, size_t merged_rows,
                              pz_incumbent *best);

/* Searches until the incumbent is proven, or pz_work_done reaches `pause_at`. Returns false if the
 * budget stops it. */
bool pz_frog_proof_run(frog_proof *proof, int64_t pause_at);

#endif
