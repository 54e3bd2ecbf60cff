/* The freeze deadlock test, which the engines apply after a push or a pull.
 *
 * Boxes are *frozen* if none of them can move until another of them has moved. They will then
 * never move, so the position is dead unless all of them are on targets. The test preserves both
 * the fewest pushes and the fewest moves. */
#ifndef PZ_SOKOBAN_FREEZE_H
#define PZ_SOKOBAN_FREEZE_H

#include "sokoban/board/search_direction.h"

/* The boxes of a tile that have room to move in some direction. */
static inline uint64_t unblocked_in_tile(const search_direction *sd, const uint64_t *boxes,
                                         int tile) {
    return boxes_with_room(sd, boxes, tile, LEFT) | boxes_with_room(sd, boxes, tile, UP) |
           boxes_with_room(sd, boxes, tile, RIGHT) | boxes_with_room(sd, boxes, tile, DOWN);
}

/* Sets `frozen` to the frozen boxes, by removing boxes that could move until no more can be
 * removed. True if there are any. */
static inline bool find_frozen(const search_direction *sd, const uint64_t *boxes,
                               uint64_t *frozen) {
    set_copy(sd->board, frozen, boxes);
    uint64_t remaining = 1;
    for (uint64_t taken = 1; taken && remaining;) {
        taken = remaining = 0;
        for (int tile = 0; tile < sd->board->tiles; tile++) {
            uint64_t loose = frozen[tile] ? unblocked_in_tile(sd, frozen, tile) : 0;
            frozen[tile] ^= loose;
            remaining |= frozen[tile];
            taken |= loose;
        }
    }
    return remaining != 0;
}

/* Whether the box that has just moved to `moved` is frozen, and some frozen box is off target. */
static inline bool is_freeze_deadlock(const search_direction *sd, const uint64_t *boxes,
                                      int moved) {
    if (unblocked_in_tile(sd, boxes, moved >> 6) & bit_of(moved)) {
        return false;
    }
    DECLARE_CELL_SET(frozen, sd->board);
    return find_frozen(sd, boxes, frozen) && !is_subset(sd->board, frozen, sd->targets);
}

#endif
