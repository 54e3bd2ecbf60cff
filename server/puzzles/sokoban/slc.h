/* Sokoban collections in the XML of .slc files. */
#ifndef PUZZLES_SOKOBAN_SLC_H
#define PUZZLES_SOKOBAN_SLC_H

#include "api/call.h"

bool is_xml(pz_text text);

/* Each <Level> becomes a board, with its Id as the title. The text must be UTF-8. */
bool find_in_slc(call *c, pz_text text, pz_collection *collection);

#endif
