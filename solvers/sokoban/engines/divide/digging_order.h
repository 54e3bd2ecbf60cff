/* The order in which boxes must leave the solved level, for the goals that start empty to be
 * cleared. The boxes that have room to be pulled form the first *layer*; those that have room once
 * it is gone form the second; and so on. A goal's *depth* is the number of its layer, from 1. */
#ifndef PZ_SOKOBAN_DIGGING_ORDER_H
#define PZ_SOKOBAN_DIGGING_ORDER_H

#include "sokoban/board/search_direction.h"

typedef struct {
    int deepest; /* of the goals that start empty */

    /* By cell. A goal's *turn* is the last layer in which it can be cleared without holding up one
     * that starts empty. It is 0 for other cells. */
    int *turn;
    int *pulls_from_goals; /* by cell: the fewest pulls that bring a lone box there from a goal */
} digging_order;

/* False if the budget stops the work. */
bool pz_find_digging_order(digging_order *order, pz_arena *arena, const search_direction *backward);

#endif
