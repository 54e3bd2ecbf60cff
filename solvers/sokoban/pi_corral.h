/* A corral is floor that boxes fence off from the player.
 *
 * Suppose that one of its boxes must move, that each push which could be the first to move one goes
 * into the corral, and that the player can make all those pushes now. Then every solution makes
 * one of them, and can make it first, since it only opens the floor outside. So no other push need
 * be tried. This is PI-corral pruning: it keeps the least pushes, but not the least moves. */
#ifndef PZ_SOKOBAN_PI_CORRAL_H
#define PZ_SOKOBAN_PI_CORRAL_H

#include "sokoban/position.h"

/* Sets `boxes` to those whose pushes need trying: all of them where no corral qualifies. For the
 * forward way only. With `all_boxes` false, `p` holds just some of the level's boxes, so an empty
 * goal in a corral does not mean that they must move. */
void pz_boxes_to_try(const search_direction *sd, const position *p, bool all_boxes,
                     uint64_t *boxes);

#endif
