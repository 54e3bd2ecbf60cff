/* Keeps a parsed pack (a file of Sokoban levels) in the call's `shared`, so that a batch parses it
 * only once. The hooks in sokoban_descriptor.c fill it in, and sokoban_puzzle.c picks an item's
 * level from it by `index`. stored_solutions.c and pack_writer.c look up that level's stored
 * solutions and surrounding text. */
#ifndef PUZZLES_SOKOBAN_SHARED_PACK_H
#define PUZZLES_SOKOBAN_SHARED_PACK_H

#include "api/call.h"
#include "puzzles/sokoban/pack_source.h"

/* The descriptor's `find_boards` hook: finds the levels of a text, and keeps the pack. */
bool find_and_keep_pack(call *c, pz_text text, pz_collection *collection);

/* The pack that the call's `board` is in, and that board's entry. NULL if the call has no board. */
const pz_sokoban_pack *pack_of(const call *c);
const pz_sokoban_pack_entry *pack_entry_of(const call *c);

/* That pack as it was sent. Only a batch keeps it. */
const pack_source *pack_source_of(const call *c);

#endif
