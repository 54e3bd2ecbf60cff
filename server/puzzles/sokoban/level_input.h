/* Turns the text of a request into Sokoban levels. The Sokoban descriptor calls it. */
#ifndef PUZZLES_SOKOBAN_LEVEL_INPUT_H
#define PUZZLES_SOKOBAN_LEVEL_INPUT_H

#include "api/call.h"
#include "puzzled/sokoban.h"

/* Reads the one level that the call asks for. NULL on failure. */
const pz_sokoban_level *read_level(call *c, pz_notation notation);

/* Finds the levels of a collection, in plain text or in the XML of an .slc file. */
bool find_levels(call *c, pz_text text, pz_collection *collection);

#endif
