/* The goals of the sliding tiles that have names. */
#ifndef PZ_TILES_GOALS_H
#define PZ_TILES_GOALS_H

#include "puzzled/tiles.h"

typedef enum { BLANK_LAST, BLANK_FIRST, SPIRAL, NAMED_GOALS } named_goal;

extern const char *const pz_tiles_goal_names[NAMED_GOALS];

/* Fills `goal`, which has a place for each cell. */
void pz_lay_named_goal(named_goal name, int rows, int cols, uint8_t *goal);

#endif
