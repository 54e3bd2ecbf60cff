/* Numbers every order of a set of frogs from 0, with two table look-ups.
 *
 * An order is packed into a word, a few bits a frog, and cut in two. The low half is ranked among
 * the low halves with the same frogs; the high half gives the number of orders that come before
 * the first one with that high half. */
#ifndef PZ_FROGS_RANKING_H
#define PZ_FROGS_RANKING_H

#include "frogs/frog_row.h"

typedef struct {
    int bits; /* for a frog */
    int low_bits;
    uint32_t *low_rank, *high_offset;
} frog_ranking;

/* How many orders there are; 0 if they are too many or too wide to rank. */
size_t pz_frogs_count_orders(const frog_search *search);

/* The entries of the two tables. */
size_t pz_frogs_ranking_size(const frog_search *search);

bool pz_frogs_rank_orders(pz_arena *arena, const frog_search *search, frog_ranking *ranking);

static inline uint64_t pack_order(const frog_ranking *ranking, const frog_row *row, int cups) {
    uint64_t order = 0;
    for (int cup = cups - 1; cup >= 0; cup--) {
        order = cup == row->gap ? order : order << ranking->bits | (uint64_t)(row->cups[cup] - 1);
    }
    return order;
}

static inline size_t rank_of(const frog_ranking *ranking, uint64_t order) {
    return (size_t)ranking->high_offset[order >> ranking->low_bits] +
           ranking->low_rank[order & ((UINT64_C(1) << ranking->low_bits) - 1)];
}

#endif
