/* A Sokoban collection in the .sok format, with the text around each level and the solutions that
 * are stored with it. It is for programs that use those solutions, or write the pack out again. */
#ifndef PUZZLED_SOKOBAN_PACK_H
#define PUZZLED_SOKOBAN_PACK_H

#include "puzzled/text.h"

PZ_BEGIN_DECLS

typedef struct {
    pz_text text; /* the level's title line, rows, notes and solutions, up to the next level */
    /* As they are stored: perhaps on several lines and with run lengths, so give each to
     * pz_moves_read. Saved games are left out. */
    const pz_text *solutions;
    size_t solution_count;
} pz_sokoban_pack_entry;

/* The preamble and the entries' texts, joined, are the whole text after pz_text_tidy. */
typedef struct {
    pz_text preamble;
    pz_collection collection;             /* as pz_sokoban_find gives it */
    const pz_sokoban_pack_entry *entries; /* one for each board */
} pz_sokoban_pack;

/* Finds the levels of a text and what belongs to each. Returns false if the budget stops it. */
bool pz_sokoban_find_pack(pz_budget *budget, pz_text text, pz_sokoban_pack *pack);

PZ_END_DECLS

#endif
