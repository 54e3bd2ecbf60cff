/* Plays the relaxed game in rounds, on whole sets of cells. */
#include "sokoban/engines/best_first/stuck_boxes.h"

#include "sokoban/board/approaches.h"

/* Removes the boxes that can be moved to one of `cells`. False if there are none. A second push
 * is tried too, since it is made from the box's own cell, which is not in the region. */
static bool remove_boxes_into(const search_direction *sd, position *p, const uint64_t *cells) {
    const board *b = sd->board;
    uint64_t any = 0;
    for (int tile = 0; tile < b->tiles; tile++) {
        uint64_t removed = 0;
#pragma GCC unroll 4
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            uint64_t arrives = steps_into(b, cells, tile, direction, 1) |
                               (sd->pulls ? 0 : steps_into(b, cells, tile, direction, 2));
            removed |= movable_boxes(sd, p->boxes, p->region, tile, direction) & arrives;
        }
        p->open[tile] |= removed;
        any |= removed;
    }
    set_difference(b, p->boxes, b->floor, p->open);
    return any != 0;
}

int pz_count_stuck_boxes(pz_budget *budget, const search_direction *sd, const position *p) {
    const board *b = sd->board;
    DECLARE_POSITION(relaxed, b);
    DECLARE_CELL_SET(approaches, b);
    place_boxes(b, &relaxed, p->boxes);
    set_copy(b, relaxed.region, p->region);
    set_clear(b, approaches);
    for (;;) {
        for (int tile = 0; tile < b->tiles; tile++) {
            approaches[tile] |= sd->targets[tile] & relaxed.region[tile];
        }
        pz_add_approaches(budget, sd, relaxed.region, approaches);
        if (!remove_boxes_into(sd, &relaxed, approaches) ||
            is_subset(b, relaxed.boxes, sd->targets)) {
            set_difference(b, relaxed.boxes, relaxed.boxes, sd->targets);
            return set_size(b, relaxed.boxes);
        }
        pz_extend_region(b, relaxed.open, relaxed.region);
        pz_count_steps(budget, 20 * (size_t)b->tiles);
    }
}
