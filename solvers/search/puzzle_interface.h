/* What a puzzle supplies to astar.h, ida_star.h, bidirectional.h and beam.h.
 *
 * The searches are static functions in headers, so each is compiled together with one puzzle and
 * the puzzle's functions are inlined into its loop. To use one, a .c file:
 *
 *   1. defines the types `search_puzzle` (what never changes) and `search_state` (a position, which
 *      may end in a flexible array), and the constant SEARCH_MAX_MOVES;
 *   2. includes the search's header;
 *   3. defines the functions declared below, and those that the search's own header declares.
 *
 * tests/unit/searches.c is a short example. */
#ifndef PZ_SEARCH_PUZZLE_INTERFACE_H
#define PZ_SEARCH_PUZZLE_INTERFACE_H

#include "search/incumbent.h"

/* A move is any byte but this one. The searches never look into it. */
enum { NO_MOVE = UINT8_MAX };

/* The bytes of every position: at least sizeof(search_state), and a multiple of its alignment. */
static inline size_t state_size(const search_puzzle *puzzle);

/* Writes the legal moves, at most SEARCH_MAX_MOVES, and returns how many there are. */
static inline int list_moves(const search_puzzle *puzzle, const search_state *state,
                             uint8_t *moves);

/* Sets `to` to the position after a move from `from`. */
static inline void make_move(const search_puzzle *puzzle, const search_state *from, int move,
                             search_state *to);

/* At least 1. Keep costs small: the searches need memory for each value that a total can take. */
static inline int move_cost(const search_puzzle *puzzle, const search_state *from, int move);

/* The move that would take this one back, which is then not tried; or NO_MOVE. */
static inline int inverse_move(const search_puzzle *puzzle, const search_state *from, int move);

static inline bool is_goal(const search_puzzle *puzzle, const search_state *state);

/* A lower bound on the cost from a position to a goal. It is never negative, and may be 0 anywhere.
 */
static inline int bound_to_goal(const search_puzzle *puzzle, const search_state *state);

/* About what make_move and bound_to_goal cost together, in the steps of pz_spend. */
static inline size_t steps_per_move(const search_puzzle *puzzle);

/* An array of positions, or NULL if the memory is refused. state_at finds its items. */
static inline search_state *new_states(pz_arena *arena, const search_puzzle *puzzle, size_t count) {
    return pz_resize(arena, NULL, count, state_size(puzzle));
}

static inline search_state *state_at(const search_puzzle *puzzle, search_state *states, size_t i) {
    return (void *)((char *)states + i * state_size(puzzle));
}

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
