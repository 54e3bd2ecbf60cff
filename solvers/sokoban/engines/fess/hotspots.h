/* The table behind the HOTSPOTS feature of the feature-space search. One box is a *hotspot* for
 * another if a wall in its place would cut the other box off from some target. */
#ifndef PZ_SOKOBAN_HOTSPOTS_H
#define PZ_SOKOBAN_HOTSPOTS_H

#include "sokoban/engines/solve_context.h"

/* A matrix over the live squares: for boxes on two squares, how many of the two are a hotspot
 * for the other. It is built on the first call. NULL if the floor is too large for it, or the
 * budget stops the work. */
const uint8_t *pz_hotspots_of(solve_context *ctx, const search_direction *sd);

#endif
