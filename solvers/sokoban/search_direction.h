/* A level can be solved forward, by pushing the boxes to the goals, or backward, by pulling them
 * from the goals to where they started. A way is one of the two, so that one engine serves both. */
#ifndef PZ_SOKOBAN_SEARCH_DIRECTION_H
#define PZ_SOKOBAN_SEARCH_DIRECTION_H

#include "sokoban/box_states.h"

typedef struct {
    const board *board;
    const box_state_map *box_states; /* of the bare floor */
    bool pulls;
    const uint64_t *sources, *targets; /* of the boxes */

    /* Where a lone box could get from a source, and go on to a target. No solution has a box
     * anywhere else: the other cells are the dead squares. */
    const uint64_t *live;
    uint64_t *movable[DIRECTIONS]; /* live cells from which walls let a box move to a live one */

    /* The live cells, numbered from 0, and the shape of a key: see position.h. */
    int square_count;
    const int *square_of, *cell_of;
    int player_shift;
    size_t key_words;
} search_direction;

/* Where the player stands to move a box in a direction, and where that leaves him. */
static inline int player_before(const search_direction *sd, int box, int direction) {
    return sd->board->next[box][sd->pulls ? direction : opposite(direction)];
}

static inline int player_after(const search_direction *sd, int box, int direction) {
    return sd->pulls ? sd->board->next[sd->board->next[box][direction]][direction] : box;
}

/* The boxes of a tile that have room to move in a direction, wherever the player is. */
static inline __attribute__((always_inline)) uint64_t
boxes_with_room(const search_direction *sd, const uint64_t *boxes, int tile, int direction) {
    const board *b = sd->board;
    uint64_t in_the_way = sd->pulls ? steps_into(b, boxes, tile, direction, 2)
                                    : steps_into(b, boxes, tile, opposite(direction), 1);
    return boxes[tile] & sd->movable[direction][tile] &
           ~(in_the_way | steps_into(b, boxes, tile, direction, 1));
}

/* Those that a player in `region` can move. */
static inline uint64_t movable_boxes(const search_direction *sd, const uint64_t *boxes,
                                     const uint64_t *region, int tile, int direction) {
    int side = sd->pulls ? direction : opposite(direction);
    return boxes_with_room(sd, boxes, tile, direction) &
           steps_into(sd->board, region, tile, side, 1);
}

/* Both ways through a board, with what they share. */
typedef struct {
    board board;
    box_state_map box_states;
    uint64_t *reaches_goal; /* the cells from which a lone box can be pushed to a goal */
    uint64_t *reached;      /* those that a lone box can be pushed to from where one starts */
    search_direction forward, backward;
} prepared_level;

/* The ways point into `both`, so it must stay where it is. */
bool pz_prepare_level(prepared_level *both, pz_arena *arena, const pz_sokoban_level *level);

#endif
