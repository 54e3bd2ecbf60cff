/* The positions that a search has seen, each with the move that first reached it. Several threads
 * may add to it at once, each through a writer of its own. Whole keys are compared, so a hash
 * collision can never spoil a proof.
 *
 * Records never move. They are kept in numbered chunks, each of at most one batch and of one width
 * of key, in the order in which they were added. An id is a chunk's number and a place in it. */
#ifndef PZ_SEARCH_KEY_STORE_H
#define PZ_SEARCH_KEY_STORE_H

#include "search/batched/expander.h"

#define NO_KEY UINT32_MAX

enum { START_ID = 0 };

/* What follows the key in a record. */
typedef struct {
    uint32_t parent;
    uint8_t move;
    bool is_expanded; /* this and `note` start as 0, and are the search's to use */
    uint16_t note;
} key_link;

typedef struct {
    uint64_t *records;
    size_t width;
    size_t count; /* only the writer may read it while the chunk is open */
} key_chunk;

typedef struct {
    pz_arena *arena;
    const pz_expander *expander;
    _Atomic uint64_t *slots; /* a hash, then an id plus one; open addressing by the top bits */
    int slot_bits;
    key_chunk *chunks;
    size_t chunk_capacity;
    atomic_size_t count, chunk_count;
    size_t writers; /* the most that add at once; set it while none does */

    /* While it grows: the new slots, and the next part of the old ones to move to them. */
    uint64_t *new_slots;
    int new_slot_bits;
    atomic_size_t next_part;
} key_store;

/* Other threads that can help a store to grow. */
typedef struct {
    void *context;
    void (*start)(void *context); /* has any number of them call pz_keys_help_to_grow */
    bool (*wait)(void *context);  /* until they have returned; false if the budget stops it */
} growth_helpers;

typedef struct {
    key_store *store;
    pz_arena *arena; /* of its thread; it holds the records */
    uint64_t *free;  /* the rest of the latest block */
    size_t free_words, block_words;
    bool has_chunk;
    size_t chunk;
    uint32_t *hashes;
    uint32_t *ids; /* after pz_keys_add: each successor's id if it was new, and else NO_KEY */
} key_writer;

/* Makes a store that holds the start, in a closed chunk. False without memory. */
bool pz_keys_open(key_store *store, pz_arena *arena, const pz_expander *expander);
bool pz_keys_open_writer(key_writer *writer, key_store *store, pz_arena *arena);

/* Whether each writer could add the successors of `parents` positions. */
bool pz_keys_have_room(const key_store *store, size_t parents);

/* Makes that true. No other thread may be using the store. `helpers` may be NULL. False if the
 * budget stops it, and the store is then of no further use. */
bool pz_keys_make_room(key_store *store, size_t parents, const growth_helpers *helpers);

/* Moves slots until none are left to take. False if the budget stops it first. */
bool pz_keys_help_to_grow(key_store *store, pz_budget *budget);

/* Adds the successors that are new, for which there must be room. `parents` has the ids of their
 * batch. False if the memory is refused; some may have been added then. */
bool pz_keys_add(key_writer *writer, const pz_successors *successors, const uint32_t *parents);

/* The id of a key, or NO_KEY. */
uint32_t pz_keys_find(const key_store *store, pz_key key);

/* Offers the solution that goes to the position `id`, and then makes `move`. */
void pz_keys_offer_path(const key_store *store, uint32_t id, uint8_t move, pz_incumbent *best);

/* For a search on one thread: expands some positions, and adds their successors. NULL if the
 * search has ended: it was stopped, or a move wins, and that solution has been offered. */
const pz_successors *pz_keys_expand(key_writer *writer, const pz_batched_search *search,
                                    const uint32_t *ids, size_t count, pz_detail detail);

static inline pz_key key_of(const key_store *store, uint32_t id) {
    const key_chunk *chunk = &store->chunks[id >> BATCH_BITS];
    return (pz_key){chunk->records + (id % MAX_BATCH) * (chunk->width + 1), chunk->width};
}

static inline key_link *link_of(const key_store *store, uint32_t id) {
    const key_chunk *chunk = &store->chunks[id >> BATCH_BITS];
    return (key_link *)(chunk->records + (id % MAX_BATCH) * (chunk->width + 1) + chunk->width);
}

static inline pz_key successor_key(const pz_successors *successors, size_t index) {
    return (pz_key){successors->keys + index * successors->width, successors->width};
}

#endif
