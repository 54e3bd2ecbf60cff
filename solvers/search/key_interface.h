/* What a puzzle supplies, besides puzzle_interface.h, to the searches that keep every position in a
 * hash table: generic_astar.h and bidirectional.h. */
#ifndef PZ_SEARCH_KEY_INTERFACE_H
#define PZ_SEARCH_KEY_INTERFACE_H

#include "core/state_table.h"
#include "search/puzzle_interface.h"

/* The length of this puzzle's keys, in 64-bit words. Different positions have different keys. */
static inline size_t key_words(const search_puzzle *puzzle);

/* Sets `state` to the position that has this key. */
static inline void read_key(const search_puzzle *puzzle, const uint64_t *key, search_state *state);

#endif
