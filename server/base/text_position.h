/* Turns a pointer into a text into a line and a column, for messages about syntax errors. Counting
 * is fast enough, even in the largest body, that it does not poll a budget. */
#ifndef BASE_TEXT_POSITION_H
#define BASE_TEXT_POSITION_H

#include "puzzled/common.h"

/* How often `byte` occurs from `from` up to `end`. */
size_t count_byte(const char *from, const char *end, char byte);

/* The line of `byte` in a UTF-8 text, and its column in characters. Both count from 0. */
pz_pos text_position_of(pz_text text, const char *byte);

#endif
