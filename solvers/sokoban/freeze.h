/* Frozen boxes: a group in which no box can move until another of them has. None ever will, so the
 * position is dead unless all are on targets. Keeps both optima. */
#ifndef PZ_SOKOBAN_FREEZE_H
#define PZ_SOKOBAN_FREEZE_H

#include "sokoban/search_direction.h"

static inline uint64_t unblocked_in_tile(const search_direction *sd, const uint64_t *boxes,
                                         int tile) {
    return boxes_with_room(sd, boxes, tile, LEFT) | boxes_with_room(sd, boxes, tile, UP) |
           boxes_with_room(sd, boxes, tile, RIGHT) | boxes_with_room(sd, boxes, tile, DOWN);
}

/* Takes away the boxes that could move until none is left that can. True if some remain. */
static inline bool find_frozen(const search_direction *sd, const uint64_t *boxes,
                               uint64_t *frozen) {
    set_copy(sd->board, frozen, boxes);
    uint64_t remaining = 1;
    for (uint64_t taken = 1; taken && remaining;) {
        taken = remaining = 0;
        for (int tile = 0; tile < sd->board->tiles; tile++) {
            uint64_t loose = frozen[tile] ? unblocked_in_tile(sd, frozen, tile) : 0;
            remaining |= frozen[tile] ^= loose;
            taken |= loose;
        }
    }
    return remaining != 0;
}

/* Whether the box on `moved` has just made a frozen group with a box off its target. */
static inline bool is_freeze_deadlock(const search_direction *sd, const uint64_t *boxes,
                                      int moved) {
    if (unblocked_in_tile(sd, boxes, moved >> 6) & bit_of(moved)) {
        return false;
    }
    DECLARE_CELL_SET(frozen, sd->board);
    return find_frozen(sd, boxes, frozen) && !is_subset(sd->board, frozen, sd->targets);
}

#endif
