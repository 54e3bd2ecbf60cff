/* Count-based exploration, for best_first.c and fess_search.c. A search that is stuck makes the
 * same few moves again and again, in every combination with the moves of unrelated boxes. So it
 * counts its moves, and puts off those that it has often made.
 *
 * Two moves count as the same if they leave a box on the same cell, with the same boxes on the
 * eight cells around it. The counts only order a search, so it does no harm when two moves share a
 * counter.
 */
#ifndef PZ_SOKOBAN_MOVE_COUNTS_H
#define PZ_SOKOBAN_MOVE_COUNTS_H

#include "sokoban/board/board.h"

enum { MOVE_COUNTER_BITS = 14 };

/* Zeroed, it has counted nothing. */
typedef struct {
    uint16_t of[1 << MOVE_COUNTER_BITS];
} move_counts;

/* The counter of a move to the cell `to`. `others` must not have the box that moves. */
static inline size_t move_counter(const board *b, const uint64_t *others, int to) {
    uint32_t key = (uint32_t)to;
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int side = b->next[to][direction];
        int corner = b->next[side][(direction + 1) % DIRECTIONS];
        key = key << 2 | (uint32_t)has(others, side) << 1 | has(others, corner);
    }
    return key * UINT32_C(0x9E3779B1) >> (32 - MOVE_COUNTER_BITS);
}

/* Counts the move that has just brought one of `boxes` to the cell `to`. */
static inline void count_move(move_counts *counts, const board *b, const uint64_t *boxes, int to) {
    uint16_t *count = &counts->of[move_counter(b, boxes, to)];
    *count = (uint16_t)min_int(*count + 1, INT16_MAX);
}

/* How familiar it would be to move one of `boxes`: the binary logarithm of one more than the move's
 * count, from 0 to 15. `boxes` is left as it was. */
static inline int familiarity(const move_counts *counts, const board *b, uint64_t *boxes, int from,
                              int to) {
    set_flip(boxes, from);
    unsigned count = counts->of[move_counter(b, boxes, to)];
    set_flip(boxes, from);
    return 31 - __builtin_clz(count + 1);
}

#endif
