/* A solve of some other position than the one that the caller asked about. */
#ifndef PZ_PLAY_ASIDE_H
#define PZ_PLAY_ASIDE_H

#include "puzzled/game.h"

/* The game's solve, or with a `known` solution its `improve`. The budget's progress callback is
 * told of its work, but not of its solutions and bounds, which are untrue of the caller's position.
 */
pz_result pz_solve_aside(pz_budget *budget, const pz_game *game, const void *position, pz_aim aim,
                         const char *known);

#endif
