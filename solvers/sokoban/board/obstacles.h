/* Tells between which sides of a box the player can walk, without a flood fill.
 *
 * The *obstacles* are the boxes and the walls. Two *touch* if they meet at a side or a corner, and
 * walls that touch are one obstacle. A box cuts the floor exactly where it closes a ring of
 * touching obstacles. So it is enough to search the obstacles, whose sets are one word each. */
#ifndef PZ_SOKOBAN_OBSTACLES_H
#define PZ_SOKOBAN_OBSTACLES_H

#include "sokoban/board/board.h"

enum { MAX_OBSTACLES = 64 };

typedef struct {
    const board *board;
    uint64_t *on;    /* by cell: the bit of its obstacle, or 0. NULL if the board does not suit */
    int wall_count;  /* the walls have the lowest bits */
    uint64_t *boxes; /* the cells of the other obstacles */
    uint64_t touching[MAX_OBSTACLES];
} obstacle_graph;

/* Numbers the walls. A board does not suit if it has too many obstacles, or only one tile, whose
 * flood fill is as quick. False if there is no memory. */
bool pz_obstacles_open(obstacle_graph *g, pz_arena *arena, const board *b);

/* Makes the floor outside `open` the boxes, of which the board must have at least as many. It is
 * quick if they are the same as before. */
void pz_set_obstacles(obstacle_graph *g, const uint64_t *open);

/* Suppose that the box on `from` were on `to`. Returns those of its free sides `others` that the
 * player could walk to from the free side `side`. */
unsigned pz_sides_joined_to(const obstacle_graph *g, int from, int to, int side, unsigned others);

#endif
