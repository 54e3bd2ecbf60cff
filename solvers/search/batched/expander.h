/* What a puzzle supplies to the searches in this folder: a way to make every move from a batch of
 * positions at once. Each move costs 1.
 *
 * A position is known by its key, a string of bits. The start's key is all zeros. A key is padded
 * with zeros for ever, so a puzzle may take more bits into use while it is being searched. */
#ifndef PZ_SEARCH_EXPANDER_H
#define PZ_SEARCH_EXPANDER_H

#include "search/incumbent.h"

enum { BATCH_BITS = 9, MAX_BATCH = 1 << BATCH_BITS };

typedef struct {
    const uint64_t *words;
    size_t width; /* in words */
} pz_key;

/* A guess at how far a position is from the goal. It need not be a bound. */
typedef struct {
    uint16_t unmet;    /* how many parts of the goal do not hold */
    uint16_t distance; /* how far things are from where they should be */
} pz_estimate;

enum { MAX_PRIORITY = 4095 };

/* An estimate as one number, in which a part of the goal counts as a few steps. */
static inline size_t priority_of(pz_estimate estimate) {
    size_t priority = (size_t)estimate.unmet * 4 + estimate.distance;
    return priority < MAX_PRIORITY ? priority : MAX_PRIORITY;
}

/* How a position was reached. */
typedef struct {
    uint16_t parent; /* a place in the batch */
    uint8_t move;
} pz_origin;

/* What the moves from a batch lead to. A move that changes nothing may be left out, and so may one
 * after which there is provably no solution. If one wins, the others may be left out too. */
typedef struct {
    size_t count, width;
    uint64_t *keys; /* `width` words for each */
    pz_origin *origins;
    pz_estimate *estimates;
    bool wins;
    pz_origin winner;
    const uint8_t *winning_moves; /* under WITH_EVERY_WIN: one for each position of the batch */
} pz_successors;

enum { NO_WINNING_MOVE = UINT8_MAX };

/* How much of the successors is wanted. Under WITH_EVERY_WIN, which only position_graph.h needs of
 * a puzzle, `wins` stays false, and all the moves that don't win have keys. */
typedef enum { ONLY_WINS, WITH_KEYS, WITH_ESTIMATES, WITH_EVERY_WIN } pz_detail;

typedef struct {
    void *puzzle;
    size_t batch; /* the most positions in a batch: at most MAX_BATCH */
    size_t moves; /* the most moves from a position */

    /* Makes the working state of one thread, in an arena of its budget. NULL without memory. */
    void *(*open)(void *puzzle, pz_arena *arena);

    /* The result lasts until the next call. NULL if the budget stops it, or the puzzle gives up. */
    const pz_successors *(*expand)(void *self, const pz_key *batch, size_t count, pz_detail detail);
} pz_expander;

/* The context of the engines in this folder, for a portfolio on one thread. */
typedef struct {
    pz_expander expander;
    void *state; /* the expander's, for the solving thread */
    pz_incumbent *best;
} pz_batched_search;

#endif
