/* What a puzzle supplies, besides puzzle_interface.h, to the searches that keep every position in a
 * hash table: generic_astar.h and bidirectional.h. */
#ifndef PZ_SEARCH_KEY_INTERFACE_H
#define PZ_SEARCH_KEY_INTERFACE_H

#include "core/state_table.h"
#include "search/puzzle_interface.h"

/* The length of this puzzle's keys, in 64-bit words. */
static inline size_t key_words(const search_puzzle *puzzle);

/* The key of a position. Different positions must have different keys. */
static inline const uint64_t *key_of(const search_state *state);

/* Sets `state` to the position that has this key. */
static inline void read_key(const search_puzzle *puzzle, const uint64_t *key, search_state *state);

/* The id of a position in the table, or NO_STATE. */
static inline uint32_t find_position(const pz_state_table *table, const search_state *state) {
    return state_find(table, key_of(state), state_hash(table, key_of(state)));
}

#endif
