/* The collection that a call's level comes from, kept in the call's `shared`. It is searched once
 * for a whole batch, and gives each level's stored solutions and surrounding text. The descriptor's
 * hooks fill it in; stored_solutions.c and pack_writer.c look levels up in it. */
#ifndef PUZZLES_SOKOBAN_SHARED_PACK_H
#define PUZZLES_SOKOBAN_SHARED_PACK_H

#include "api/call.h"
#include "puzzled/sokoban_pack.h"

/* The descriptor's `find_boards` hook: finds the levels of a text, and keeps the pack. */
bool find_and_keep_pack(call *c, pz_text text, pz_collection *collection);

/* Its `read_shared` hook: keeps the pack that a batch has in `level`, for its items to index. */
bool read_shared_pack(call *c);

/* Sets the `board` of an item that takes its level from the batch's pack, and does nothing for any
 * other call. Returns false if the item's `index` is wrong. */
bool pick_from_shared_pack(call *c);

/* The pack that the call's `board` is in, and that board's entry. NULL if the call has no board. */
const pz_sokoban_pack *pack_of(const call *c);
const pz_sokoban_pack_entry *pack_entry_of(const call *c);

#endif
