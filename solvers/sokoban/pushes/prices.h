/* The matching of the start, split up among the boxes.
 *
 * Each target has a worth, and each stance a price: its least distance less worth. The pushes of
 * any solution are at least the sum of the prices and worths, and exceed it by the *waste* of its
 * pushes: one that lowers a price by 1 wastes nothing. Unlike the matching, waste adds up box by
 * box, so it can be measured with some boxes taken away. */
#ifndef PZ_SOKOBAN_PRICES_H
#define PZ_SOKOBAN_PRICES_H

#include "sokoban/matching.h"
#include "sokoban/task.h"

typedef struct {
    const sides *sides;
    int *of;         /* by stance */
    uint64_t *tight; /* the targets on which a box can stay without waste */
    int *worth;      /* by cell, for targets */
    int total;       /* the bound of the start; NO_MATCHING if it is dead */
} prices;

bool pz_prices_open(prices *pr, pz_arena *arena, const way *w);

/* Works them out anew, from the position that `m` matched last. */
void pz_reprice(prices *pr, const way *w, const distances *table, const matching *m);

static inline path_limits without_waste(const prices *pr, const uint64_t *ends) {
    return (path_limits){.sides = pr->sides, .price = pr->of, .ends = ends};
}

static inline int price_at(const prices *pr, int box, int player) {
    return pr->of[stance_of(pr->sides, box, player)];
}

#endif
