/* Finds the puzzle of one seed: the first of its candidates that is in the part and the range. */
#ifndef PZ_PLAY_ONE_SEED_H
#define PZ_PLAY_ONE_SEED_H

#include "core/arena.h"
#include "puzzled/generate.h"

typedef struct {
    pz_generated puzzle; /* its text is NULL if the seed gives none */
    size_t details_size;
    uint64_t form_hash;
    bool is_done; /* the budget did not stop the work */
} seed_outcome;

/* Works under a child budget, and empties its `kept`. The puzzle is put in `results`. */
seed_outcome pz_try_seed(pz_budget *child, pz_arena *results, const pz_generator *generator,
                         pz_generate_options options);

/* Moves what the outcome's puzzle points to into the arena. False if there is no memory. */
bool pz_copy_outcome(pz_arena *arena, seed_outcome *outcome);

#endif
