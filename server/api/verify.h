/* A user's own attempt at a puzzle. */
#ifndef API_VERIFY_H
#define API_VERIFY_H

#include "api/puzzle.h"

/* Reads the puzzle's `solution_field`, which must be given, and replays it. */
bool read_user_solution(call *c, const void *puzzle, user_solution *a);

/* Refuses an attempt that is not legal, naming the step. */
bool require_legal(call *c, const char *field, const pz_replay *replay);

#endif
