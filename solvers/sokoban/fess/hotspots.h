/* Which boxes are in each other's way, were they alone: one is a hotspot for another if, as a wall,
 * it would cut the other off from a target. */
#ifndef PZ_SOKOBAN_HOTSPOTS_H
#define PZ_SOKOBAN_HOTSPOTS_H

#include "sokoban/solve_context.h"

/* For each two squares, how many of the two block the other: a row for each square. NULL if the
 * floor is too large for such a table, or the budget stops it. */
const uint8_t *pz_hotspots_of(solve_context *ctx, const search_direction *sd);

#endif
