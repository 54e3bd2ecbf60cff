/* Measures how much the boxes of a position are in each other's way, by a relaxed game: a box that
 * can be taken to any target through the player's region vanishes, and so makes room for others.
 * The boxes off targets that never vanish are *stuck*. They are not a deadlock, since a box may
 * also be moved aside. */
#ifndef PZ_SOKOBAN_STUCK_BOXES_H
#define PZ_SOKOBAN_STUCK_BOXES_H

#include "core/budget_internal.h"
#include "sokoban/board/position.h"

/* `p` needs its region. */
int pz_count_stuck_boxes(pz_budget *budget, const search_direction *sd, const position *p);

#endif
