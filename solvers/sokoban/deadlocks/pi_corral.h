/* PI-corral pruning, by which the forward engines that count only pushes skip most pushes of a
 * position. A *corral* is floor that boxes close off from the player.
 *
 * Suppose that one of the corral's boxes must move, that every push that could be the first to
 * move one of them goes into the corral (I), and that the player can make all those pushes now
 * (P). Then every solution makes one of these pushes, and it can make that push first, since the
 * push only frees floor outside the corral. So no other push need be tried. This preserves the
 * fewest pushes, but not the fewest moves. */
#ifndef PZ_SOKOBAN_PI_CORRAL_H
#define PZ_SOKOBAN_PI_CORRAL_H

#include "sokoban/board/position.h"

/* Sets `boxes` to the boxes of the PI-corral with the fewest pushes, or to all boxes if there is
 * no PI-corral. For the forward direction only; `p` needs its region. With `all_boxes` false,
 * `p` holds only some of the level's boxes, so an empty goal in a corral does not force a push. */
void pz_boxes_to_try(const search_direction *sd, const position *p, bool all_boxes,
                     uint64_t *boxes);

#endif
