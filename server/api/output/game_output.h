/* Writes the moves and the position of the call's `game`. */
#ifndef API_GAME_OUTPUT_H
#define API_GAME_OUTPUT_H

#include "api/puzzle.h"

/* A move in JSON: a string, a number, or [row, col]. */
void write_move(buffer *out, const char *key, const call *c, pz_move move);

/* Moves as text that a request can give: letters together, and others with blanks between. The
 * caller puts them one by one, and `index` counts them. */
void put_move(buffer *out, const call *c, pz_move move, size_t index);

/* The member "skipped", if illegal moves are skipped. */
void write_skipped(buffer *out, const call *c);

/* The member "position". It takes no time from the budget. */
void write_position(buffer *out, call *c, const void *puzzle);

#endif
