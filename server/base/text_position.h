/* Counts in a text, quickly enough for the largest body to need no budget. */
#ifndef BASE_TEXT_POSITION_H
#define BASE_TEXT_POSITION_H

#include "puzzled/common.h"

size_t count_byte(const char *from, const char *end, char byte);

/* The line, and the column in characters, each from 0. */
pz_pos text_position_of(pz_text text, const char *byte);

#endif
