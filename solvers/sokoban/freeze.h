/* Frozen boxes: a group in which no box can move until another of them has. None ever will, so the
 * position is dead unless all are on targets. Keeps both optima. */
#ifndef PZ_SOKOBAN_FREEZE_H
#define PZ_SOKOBAN_FREEZE_H

#include "sokoban/way.h"

static inline uint64_t loose_in_tile(const way *w, const uint64_t *boxes, int tile) {
    return with_room(w, boxes, tile, LEFT) | with_room(w, boxes, tile, UP) |
           with_room(w, boxes, tile, RIGHT) | with_room(w, boxes, tile, DOWN);
}

/* Takes away the boxes that could move until none is left that can. True if some remain. */
static inline bool find_frozen(const way *w, const uint64_t *boxes, uint64_t *frozen) {
    SET_EACH(w->board, frozen, boxes[tile])
    uint64_t remaining = 1;
    for (uint64_t taken = 1; taken && remaining;) {
        taken = remaining = 0;
        for (int tile = 0; tile < w->board->tiles; tile++) {
            uint64_t loose = frozen[tile] ? loose_in_tile(w, frozen, tile) : 0;
            remaining |= frozen[tile] ^= loose;
            taken |= loose;
        }
    }
    return remaining != 0;
}

/* Whether the box on `moved` has just made a frozen group with a box off its target. */
static inline bool freezes_dead(const way *w, const uint64_t *boxes, int moved) {
    if (loose_in_tile(w, boxes, moved >> 6) & bit_of(moved)) {
        return false;
    }
    CELL_SET(frozen, w->board);
    return find_frozen(w, boxes, frozen) && !set_within(w->board, frozen, w->targets);
}

#endif
