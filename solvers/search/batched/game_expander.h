/* An expander for any game whose moves are letters that cost 1, made of the game's plain rules. It
 * is slow, and estimates nothing. A move is a place in the rules' `letters`. */
#ifndef PZ_SEARCH_GAME_EXPANDER_H
#define PZ_SEARCH_GAME_EXPANDER_H

#include "puzzled/game.h"
#include "search/batched/expander.h"

typedef struct {
    const pz_game *game; /* its position_size is a multiple of 8 */
    const uint64_t *start;
} pz_game_start;

/* `from` must outlive it. */
pz_expander pz_game_expander(pz_game_start *from);

#endif
