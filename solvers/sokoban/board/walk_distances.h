/* The player's walking distances to a set of cells, for the engines that count moves. It is a
 * breadth-first search on bitsets: each step finds the whole ring of cells at the next distance. */
#ifndef PZ_SOKOBAN_WALK_DISTANCES_H
#define PZ_SOKOBAN_WALK_DISTANCES_H

#include "core/budget_internal.h"
#include "sokoban/board/position.h"

typedef struct {
    int cell, steps;
} visit;

/* Appends the cells of one word to `visits`, and returns the new count. */
static inline int note_visits(uint64_t cells, int tile, int steps, visit *visits, int count) {
    for (; cells; cells &= cells - 1) {
        visits[count++] = (visit){tile * TILE_CELLS + __builtin_ctzll(cells), steps};
    }
    return count;
}

/* walk_distances_to for a board of one tile. */
static inline int walk_one_tile(const position *p, uint64_t wanted, visit *visits) {
    uint64_t unvisited = p->open[0];
    int count = 0;
    uint64_t ring = bit_of(p->player);
    for (int steps = 0; ring && (unvisited & wanted); steps++) {
        count = note_visits(ring & wanted, 0, steps, visits, count);
        unvisited ^= ring;
        ring = adjacent_in_tile(ring) & unvisited;
    }
    return count;
}

/* Lists the cells of `wanted` that the player can reach, with their distances, nearest first.
 * Returns how many there are. */
static inline int walk_distances_to(const board *b, pz_budget *budget, const position *p,
                                    const uint64_t *wanted, visit *visits) {
    if (b->tiles == 1) {
        return walk_one_tile(p, wanted[0], visits);
    }
    DECLARE_CELL_SET(even, b);
    DECLARE_CELL_SET(odd, b);
    DECLARE_CELL_SET(unvisited, b);
    for (int tile = 0; tile < b->tiles; tile++) {
        even[tile] = tile == p->player >> 6 ? bit_of(p->player) : 0;
    }
    set_difference(b, unvisited, p->open, even);
    int count =
        note_visits(even[p->player >> 6] & wanted[p->player >> 6], p->player >> 6, 0, visits, 0);
    uint64_t reached = 1;
    uint64_t missing = 1;
    for (int steps = 1; reached && missing && pz_spend(budget, 2 * (size_t)b->tiles); steps++) {
        const uint64_t *ring = steps & 1 ? even : odd;
        uint64_t *next = steps & 1 ? odd : even;
        reached = missing = 0;
        for (int tile = 0; tile < b->tiles; tile++) {
            uint64_t cells = next[tile] = adjacent_to(b, ring, tile) & unvisited[tile];
            reached |= cells;
            unvisited[tile] ^= cells;
            missing |= unvisited[tile] & wanted[tile];
            count = note_visits(cells & wanted[tile], tile, steps, visits, count);
        }
    }
    return count;
}

#endif
