/* A set of positions that all the threads of a solve can read and add to at once. One holds the
 * positions where the two directions may meet (meeting.c), and one the corrals that are proven dead
 * (corral_deadlock.c).
 *
 * It is a chained hash table whose records are never changed or removed, so adding is a single
 * compare-and-swap and reading takes no lock. Whole keys are compared. */
#ifndef PZ_SOKOBAN_POSITION_SET_H
#define PZ_SOKOBAN_POSITION_SET_H

#include "core/arena.h"

typedef struct position_record {
    const struct position_record *next;   /* in its hash chain */
    const struct position_record *parent; /* for the caller */
    uint32_t hash;
    unsigned depth : 31; /* the number of its ancestors */
    bool pulls : 1;      /* for the caller */
    uint64_t key[];
} position_record;

typedef _Atomic(const position_record *) position_chain;

/* Initialise `key_words`, and zero the rest. */
typedef struct {
    size_t key_words;
    position_chain *chains;
    int chain_bits;
    bool is_shared;      /* other threads may be using it, so `chains` can no longer grow */
    atomic_size_t bytes; /* of the records */
} position_set;

/* One thread's access to a set. Initialise `set` and `arena`, and zero the rest. The arena holds
 * the records that this thread adds, and must stay open while any thread uses the set. */
typedef struct {
    position_set *set;
    pz_arena *arena;
    char *unused; /* the rest of the newest block of records */
    size_t unused_bytes, count;
} position_writer;

/* The record of a key, or NULL. */
const position_record *pz_position_find(const position_set *set, const uint64_t *key);

/* Starts loading what pz_position_find will read first. */
void pz_position_prefetch(const position_set *set, const uint64_t *key);

/* Adds a key. Does nothing once the set holds a quarter of the budget's memory limit, or if there
 * is no memory. Two threads may both add one key, which does no harm. */
void pz_position_add(position_writer *writer, const uint64_t *key, const position_record *parent,
                     bool pulls);

/* Gives the set its final size, after which other threads may use it. `writer` must be the only one
 * so far. False if there is no memory. */
bool pz_position_set_share(position_writer *writer, int chain_bits);

#endif
