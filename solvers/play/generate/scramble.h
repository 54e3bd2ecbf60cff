/* Steers a scramble towards a range of costs, for a game whose moves cost 1 and can be taken back.
 *
 * A walk of n random moves adds at most n to the cost. So each candidate is a walk, as long as the
 * cost that is still missing, from the costliest position so far that is not above the range. */
#ifndef PZ_PLAY_SCRAMBLE_H
#define PZ_PLAY_SCRAMBLE_H

#include "core/random.h"
#include "puzzled/generate.h"

enum { MAX_SCRAMBLED_BYTES = 100, SCRAMBLE_CANDIDATES = 3000 };

typedef struct {
    const pz_game *game;
    const void *solved; /* the position to start from */
    int usual_moves;    /* the length of a walk, where the range leaves the choice */

    /* Optional, where any position is quick to solve: makes a solved position one that is drawn
     * evenly from all that can be solved. That is then the first candidate. */
    void (*shuffle)(pz_random *random, const pz_game *game, void *position);
} pz_scrambler;

/* Writes the draw's next position. It uses the draw's notes. */
void pz_next_scramble(pz_budget *budget, const pz_scrambler *scrambler, pz_draw *draw,
                      void *position);

/* Puts bytes in a random order. */
void pz_shuffle_bytes(pz_random *random, void *bytes, size_t count);

#endif
