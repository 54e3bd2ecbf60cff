/* Spreads a set of cells against the moves of a box, a tile at a time. */
#include "sokoban/board/approaches.h"

/* Grows `cells` within one tile. `leaves` has the cells that a box may leave in each direction. */
static uint64_t spread_in_tile(uint64_t cells, const uint64_t leaves[DIRECTIONS]) {
    for (uint64_t before = 0; cells != before;) {
        before = cells;
        cells |= (cells << 1 & ~LEFT_COLUMN & leaves[LEFT]) |
                 (cells >> 1 & ~RIGHT_COLUMN & leaves[RIGHT]) | (cells << TILE_SIDE & leaves[UP]) |
                 (cells >> TILE_SIDE & leaves[DOWN]);
    }
    return cells;
}

void pz_add_approaches(pz_budget *budget, const search_direction *sd, const uint64_t *region,
                       uint64_t *cells) {
    const board *b = sd->board;
    uint64_t leaves[set_words(b)][DIRECTIONS];
    for (int tile = 0; tile < b->tiles; tile++) {
#pragma GCC unroll 4
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            leaves[tile][direction] =
                region[tile] & sd->live[tile] &
                (sd->pulls ? steps_into(b, region, tile, direction, 2)
                           : steps_into(b, region, tile, opposite(direction), 1));
        }
    }
    for (bool grew = true; grew;) {
        grew = false;
        for (int tile = 0; tile < b->tiles; tile++) {
            uint64_t now = cells[tile];
#pragma GCC unroll 4
            for (int direction = 0; direction < DIRECTIONS; direction++) {
                now |= steps_into(b, cells, tile, direction, 1) & leaves[tile][direction];
            }
            if (now != cells[tile]) {
                cells[tile] = spread_in_tile(now, leaves[tile]);
                grew = true;
            }
        }
        pz_count_steps(budget, 4 * (size_t)b->tiles);
    }
}
