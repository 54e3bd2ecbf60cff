/* Four functions of puzzle_interface.h, for a puzzle in which a move takes a piece into the one
 * empty cell. A move costs 1, and is named by the cell that becomes empty. The puzzle's positions
 * must have a fixed size, and its bound must be 0 at the goal only. */
#ifndef PZ_SEARCH_EMPTY_CELL_H
#define PZ_SEARCH_EMPTY_CELL_H

#include "search/puzzle_interface.h"

/* The puzzle supplies this in their place: the number of the empty cell. */
static inline int empty_cell(const search_state *state);

static inline size_t state_size(const search_puzzle *puzzle) {
    (void)puzzle;
    return sizeof(search_state);
}

static inline int move_cost(const search_puzzle *puzzle, const search_state *from, int move) {
    (void)puzzle, (void)from, (void)move;
    return 1;
}

static inline int inverse_move(const search_puzzle *puzzle, const search_state *from, int move) {
    (void)puzzle, (void)move;
    return empty_cell(from);
}

static inline bool is_goal(const search_puzzle *puzzle, const search_state *state) {
    return bound_to_goal(puzzle, state) == 0;
}

#endif
