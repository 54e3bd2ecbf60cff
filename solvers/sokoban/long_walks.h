/* The fewest moves to go from each position of a long walk, with a few solves. */
#ifndef PZ_SOKOBAN_LONG_WALKS_H
#define PZ_SOKOBAN_LONG_WALKS_H

#include "puzzled/game.h"

/* The hook `bound_costs_to_go` of the game. */
bool pz_bound_long_walks(pz_budget *budget, const pz_game *game, const void *const *positions,
                         size_t count, pz_bounds *bounds);

#endif
