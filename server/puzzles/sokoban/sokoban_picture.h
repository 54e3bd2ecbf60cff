/* Draws a Sokoban level, or a board that breaks the rules, for the operation `render`. The
 * descriptor calls it, and the command line's viewer when it has no terminal. */
#ifndef PUZZLES_SOKOBAN_SOKOBAN_PICTURE_H
#define PUZZLES_SOKOBAN_SOKOBAN_PICTURE_H

#include "api/puzzle.h"
#include "puzzled/draft.h"

/* The descriptor's `draw` hook. On a canvas the solution is played. In text the position after it
 * is drawn below the start. */
bool draw_sokoban(picture *p, const void *puzzle, const user_solution *solution);

/* Its `draw_faulty` hook: draws a pz_draft, with its faulty cells marked. */
bool draw_faulty_sokoban(picture *p, const void *draft);

/* Writes a draft as plain text. Below each row with faults comes a line with a "^" under each. */
void put_marked_rows(buffer *out, const pz_draft *draft);

#endif
