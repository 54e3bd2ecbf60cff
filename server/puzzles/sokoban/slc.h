/* Reads Sokoban collections in the XML of .slc files, with expat. */
#ifndef PUZZLES_SOKOBAN_SLC_H
#define PUZZLES_SOKOBAN_SLC_H

#include "api/call.h"
#include "puzzled/sokoban_pack.h"

#define SLC_IS_CONVERTED                                                                           \
    "An .slc file has no place for solutions, so this pack is now .sok, in UTF-8."

/* Whether a decoded text starts as an .slc file does. */
bool is_xml(pz_text text);

/* Makes a board of each <Level>, with its Id as the title. The text must be UTF-8, whatever it
 * declares. The pack's preamble and entries are those of a .sok file, with all other text,
 * attributes and comments as notes. Returns false on failure. */
bool find_in_slc(call *c, pz_text text, pz_sokoban_pack *pack);

#endif
