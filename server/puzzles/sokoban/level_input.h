/* Turns the text of a request into Sokoban levels. */
#ifndef PUZZLES_SOKOBAN_LEVEL_INPUT_H
#define PUZZLES_SOKOBAN_LEVEL_INPUT_H

#include "api/call.h"
#include "puzzled/draft.h"
#include "puzzled/sokoban_pack.h"

/* The values of the field `notation`, in the order of pz_notation; ends in NULL. */
extern const char *const NOTATION_NAMES[];

/* Reads the one level that the call asks for. NULL on failure. */
const pz_sokoban_level *read_level(call *c, pz_notation notation);

/* Reads that level even if it breaks the rules. Its faults become the call's problem. NULL if there
 * is no board at all. */
const pz_draft *read_draft(call *c, pz_notation notation);

/* Finds the levels of a collection, in plain text or in the XML of an .slc file. */
bool find_pack(call *c, pz_text text, pz_sokoban_pack *pack);

/* The descriptor's hooks `prepare_text` and `write_board`. */
bool prepare_level_text(call *c, pz_text *text);
bool write_level_as_read(buffer *out, call *c, const void *puzzle);

#endif
