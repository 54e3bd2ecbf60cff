/* A perfect hash of rows of frogs, for dense.c: it numbers every order of a set of frogs from 0,
 * with two table look-ups. An order is a row without its empty cup.
 *
 * An order is packed into a word, a few bits a frog, and cut in two. The low half is ranked among
 * the low halves with the same frogs; the high half gives the number of orders that come before
 * the first one with that high half. */
#ifndef PZ_FROGS_RANKING_H
#define PZ_FROGS_RANKING_H

#include "core/arena.h"
#include "frogs/frog_row.h"

typedef struct {
    int bits; /* for a frog */
    int low_bits;
    uint32_t *low_rank, *high_offset;
} frog_ranking;

/* How many orders there are; 0 if they are too many or too wide to rank. */
size_t pz_frogs_count_orders(const frog_puzzle *puzzle);

/* How many entries the two tables would have. */
size_t pz_frogs_ranking_size(const frog_puzzle *puzzle);

/* Builds the tables in `arena`. Returns false when the budget stops it. */
bool pz_frogs_rank_orders(pz_arena *arena, const frog_puzzle *puzzle, frog_ranking *ranking);

/* The order of a row, with its first frog in the lowest bits. */
static inline uint64_t pack_order(const frog_ranking *ranking, const frog_row *row, int cups) {
    uint64_t order = 0;
    for (int cup = cups - 1; cup >= 0; cup--) {
        order = cup == row->gap ? order : order << ranking->bits | (uint64_t)(row->cups[cup] - 1);
    }
    return order;
}

/* The number of an order. */
static inline size_t rank_of(const frog_ranking *ranking, uint64_t order) {
    return (size_t)ranking->high_offset[order >> ranking->low_bits] +
           ranking->low_rank[order & ((UINT64_C(1) << ranking->low_bits) - 1)];
}

#endif
