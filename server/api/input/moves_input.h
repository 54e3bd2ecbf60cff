/* Reads the moves that a user has sent, in any spelling, and plays them under the puzzle's rules.
 */
#ifndef API_MOVES_INPUT_H
#define API_MOVES_INPUT_H

#include "api/puzzle.h"

/* Each of these reads the call's puzzle and a field of moves, and plays those. It leaves the game
 * in the call's `game`, and returns the puzzle; NULL on failure. */

/* The field is `solution` or `path`. It must be given, unless reading the puzzle leaves a
 * `best_solution` in the call. An illegal move is no failure: see the game's `replay`. */
const void *read_puzzle_and_solution(call *c);

/* The field is `played`, which is optional. An illegal move is refused, unless it is skipped. */
const void *read_puzzle_and_played(call *c);

/* The second half of read_puzzle_and_solution, for a puzzle that has been read. */
bool read_solution(call *c, const void *puzzle);

/* The name of the field that holds the call's solution, whether or not it is given. */
const char *solution_field(const call *c);

/* Refuses the field if the call's game has an illegal move, naming it and the rule. */
bool require_legal(call *c, const char *field);

/* The sentence that explains why a replay was not legal. */
const char *explain_illegal_move(const call *c, const pz_replay *replay);

#endif
