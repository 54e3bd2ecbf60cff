/* The direction of a search, and the facts about a level that every engine needs.
 *
 * A level can be solved forward, by pushing the boxes to the goals, or backward, by pulling them
 * from the goals to their start cells. An engine moves boxes from `sources` to `targets` through
 * the functions here, so the same code serves both directions. solve.c prepares both once for a
 * solve. */
#ifndef PZ_SOKOBAN_SEARCH_DIRECTION_H
#define PZ_SOKOBAN_SEARCH_DIRECTION_H

#include "sokoban/board/box_states.h"

typedef struct search_direction {
    const struct search_direction *reverse;
    const board *board;
    const box_state_map *box_states; /* of the floor with no other boxes on it */
    bool pulls;
    const uint64_t *sources, *targets; /* where the boxes start and end in this direction */

    /* The live squares: cells that a lone box can reach from a source and then leave for a
     * target. The other cells are the dead squares, where no solution ever has a box. */
    const uint64_t *live;
    uint64_t
        *movable[DIRECTIONS]; /* live cells from which the walls let a box move to a live cell */

    /* The live squares are numbered from 0. The other two members give the layout of a key: see
     * position.h. */
    int square_count;
    const int *square_of, *cell_of;
    int player_shift;
    size_t key_words;
} search_direction;

/* The cell on which the player must stand to move `box` in a direction. */
static inline int player_before(const search_direction *sd, int box, int direction) {
    return sd->board->next[box][sd->pulls ? direction : opposite(direction)];
}

/* The cell on which that move leaves him. */
static inline int player_after(const search_direction *sd, int box, int direction) {
    return sd->pulls ? sd->board->next[sd->board->next[box][direction]][direction] : box;
}

/* The boxes of a tile that walls and other boxes allow to move in a direction, whether or not
 * the player can get to them. */
static inline __attribute__((always_inline)) uint64_t
boxes_with_room(const search_direction *sd, const uint64_t *boxes, int tile, int direction) {
    const board *b = sd->board;
    uint64_t in_the_way = sd->pulls ? steps_into(b, boxes, tile, direction, 2)
                                    : steps_into(b, boxes, tile, opposite(direction), 1);
    return boxes[tile] & sd->movable[direction][tile] &
           ~(in_the_way | steps_into(b, boxes, tile, direction, 1));
}

/* The boxes of a tile that a player in `region` can move in a direction. */
static inline uint64_t movable_boxes(const search_direction *sd, const uint64_t *boxes,
                                     const uint64_t *region, int tile, int direction) {
    int side = sd->pulls ? direction : opposite(direction);
    return boxes_with_room(sd, boxes, tile, direction) &
           steps_into(sd->board, region, tile, side, 1);
}

/* A board and its two search directions. Nothing in it changes during a search. */
typedef struct {
    board board;
    box_state_map box_states;
    uint64_t *reaches_goal; /* the cells from which a lone box can be pushed to a goal */
    uint64_t *reached;      /* the cells to which a lone box can be pushed from a start cell */
    search_direction forward, backward;
} prepared_level;

/* Builds the board and finds its dead squares. The directions point into `both`, so it must not
 * be moved afterwards. False if the budget stops the work. */
bool pz_prepare_level(prepared_level *both, pz_arena *arena, const pz_sokoban_level *level);

#endif
