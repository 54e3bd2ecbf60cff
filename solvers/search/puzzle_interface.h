/* What a puzzle supplies to the searches in this folder: generic_astar.h, ida_star.h,
 * bidirectional.h and beam.h. They suit any puzzle with one empty cell, in which a move takes a
 * piece into that cell, costs 1, and can be undone. A move is named by the cell that becomes empty.
 *
 * The searches are static functions in headers, so each is compiled together with one puzzle and
 * the puzzle's functions are inlined into its loop. To use one, a .c file:
 *
 *   1. defines the types `search_puzzle` (what never changes) and `search_state` (a position, which
 *      the searches copy), and the constant SEARCH_MAX_MOVES;
 *   2. includes the search's header;
 *   3. defines the functions declared below, and those that the search's own header declares.
 *
 * solvers/tiles/table_search.c is a short example. */
#ifndef PZ_SEARCH_PUZZLE_INTERFACE_H
#define PZ_SEARCH_PUZZLE_INTERFACE_H

#include "search/incumbent.h"

/* The number of the empty cell. As a move, it undoes whichever move is made next. */
static inline int empty_cell(const search_state *state);

/* Writes the legal moves, at most SEARCH_MAX_MOVES, and returns how many there are. */
static inline int list_moves(const search_puzzle *puzzle, const search_state *state,
                             uint8_t *moves);

/* Sets `to` to the position after a move from `from`. */
static inline void make_move(const search_puzzle *puzzle, const search_state *from, int move,
                             search_state *to);

/* A lower bound on the moves from a position to the goal. It must be 0 at the goal only. */
static inline int bound_to_goal(const search_puzzle *puzzle, const search_state *state);

/* About what make_move and bound_to_goal cost together, in the steps of pz_spend. */
static inline size_t steps_per_move(const search_puzzle *puzzle);

/* list_moves without `undo`, the move that would take back the last one. */
static inline int list_onward_moves(const search_puzzle *puzzle, const search_state *state,
                                    int undo, uint8_t *moves) {
    int count = list_moves(puzzle, state, moves);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        moves[kept] = moves[i];
        kept += moves[i] != undo;
    }
    return kept;
}

#endif
