/* Counts in a text, quickly enough for the largest body to need no budget. */
#ifndef API_PLACE_H
#define API_PLACE_H

#include "puzzled/common.h"

size_t count_byte(const char *from, const char *end, char byte);

/* The line, and the column in characters, each from 0. */
pz_pos place_of(pz_text text, const char *byte);

#endif
