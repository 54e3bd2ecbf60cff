/* The fast engine: it plays a turn on hundreds of positions at once.
 *
 * It is bit-sliced. Each place of a plan (one plane at one cell) is a vector with a bit, or *lane*,
 * for each position. A rule's match at a cell is then a few ANDs, and its replacement a few masked
 * writes, in exactly the order that the plain engine has. A set of the places that have any lane
 * set lets it find the few cells worth trying by shifts and ANDs, and skip most rules at once.
 *
 * A key has a bit for each place that has been seen to differ from the start, and no others.
 *
 * The engine is in the headers of this folder, and is compiled once for each width of vector. */
#ifndef PZ_PUZZLESCRIPT_FAST_ENGINE_H
#define PZ_PUZZLESCRIPT_FAST_ENGINE_H

#include <pthread.h>

#include "puzzlescript/plan/plan.h"
#include "search/batched/expander.h"

enum { FEWEST_LANES = 128, MOST_LANES = 512 };

/* What the threads of one solve share. */
typedef struct {
    ps_plan plan;

    /* The bits of a key. They only grow, under the lock. */
    pthread_mutex_t lock;
    _Atomic uint32_t *bit_of_place; /* plus one; 0 if it has none */
    ps_place *place_of_bit;
    atomic_size_t bit_count;

    /* A turn was met that what the plan leaves out may affect. The engine then expands nothing
     * more, but all that it gave before was right. */
    atomic_bool has_given_up;

    atomic_bool has_endless_turn; /* one has been met */
} ps_fast_engine;

/* Sets up an engine, all in `arena`, and an expander on it, with at most `most_lanes` lanes if the
 * processor has a choice. Its moves are keys, from 0. False if the budget stops it, or the level is
 * too large. With `reduces`, a press whose `again` turns never end may seem to end. */
bool pz_ps_fast_expander(pz_expander *expander, pz_arena *arena, const pz_puzzlescript_level *level,
                         const uint64_t *position, bool reduces, size_t most_lanes);

/* The bit of a key that stands for a place, which it is given if it has none. */
size_t pz_ps_key_bit(ps_fast_engine *engine, ps_place place);

/* The key of a position that can be reached from the engine's own. It is made in `room`, which has
 * twice the plan's place_set_words. */
pz_key pz_ps_key_of(ps_fast_engine *engine, const uint64_t *position, uint64_t *room);

/* The three compilations. The wider two need AVX2 and AVX-512, and are only built on x86-64. */
pz_expander pz_ps_expander_128(ps_fast_engine *engine);
pz_expander pz_ps_expander_256(ps_fast_engine *engine);
pz_expander pz_ps_expander_512(ps_fast_engine *engine);

#endif
