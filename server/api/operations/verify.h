/* Reads and judges a solution that a user has sent. */
#ifndef API_VERIFY_H
#define API_VERIFY_H

#include "api/puzzle.h"

/* Reads the puzzle's `solution_field`, and replays it. The field must be given unless reading the
 * puzzle has left a `best_solution` in the call. An illegal solution is
 * no failure: see `solution->replay`. */
bool read_user_solution(call *c, const void *puzzle, user_solution *solution);

/* Refuses the field if its replay was not legal, naming the move and the rule that it breaks. */
bool require_legal(call *c, const char *field, const pz_replay *replay);

#endif
