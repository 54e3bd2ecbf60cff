/* A Sokoban puzzle as a request gives it, and the pieces of a reply that several operations
 * write. */
#ifndef PUZZLES_SOKOBAN_SOKOBAN_PUZZLE_H
#define PUZZLES_SOKOBAN_SOKOBAN_PUZZLE_H

#include "puzzles/sokoban/level_input.h"
#include "puzzles/sokoban/stored_solutions.h"

/* The input of every operation that takes a level is one of these, or begins with one. */
typedef struct {
    const pz_sokoban_level *level;
    pz_sokoban_options options;
    stored_solutions stored;
} sokoban_puzzle;

/* The words of the API, in the order of pz_objective and pz_difficulty. Each list ends
 * in NULL. */
extern const char *const OBJECTIVE_NAMES[], *const DIFFICULTY_NAMES[];

/* Reads the level and its options. If the call has no `best_solution`, the best that is stored with
 * the level becomes that. Returns NULL on failure. */
sokoban_puzzle *read_sokoban_puzzle(call *c);

/* Searches from the puzzle's level for a solution that is no worse than the one given. */
pz_result improve_sokoban(pz_budget *budget, const void *puzzle, const char *solution);

/* The id that the API gives to a canonical form. */
digest canonical_id_of(const char *form);

/* Writes the lines of a level's text as the JSON array "level". */
void write_level_rows(buffer *out, const char *text);

#endif
