#include "sokoban/pushes/prices.h"

void pz_reprice(prices *pr, const way *w, const distances *table, const matching *m) {
    pr->sides = &table->sides;
    for (int stance = 0; stance < table->sides.stance_count; stance++) {
        pr->of[stance] = price_of(m->worth, stance_row(table, stance), m->size);
    }
    SET_EACH(w->board, pr->tight, 0)
    FOR_EACH_CELL (target, w->board, w->targets[tile] & ~(table->fixed ? table->fixed[tile] : 0)) {
        pr->worth[target] = m->worth[table->target_of[target]];
        for (int side = 0; side < DIRECTIONS; side++) {
            int stance = table->sides.of[target].stance[side];
            if (stance != NO_STANCE && pr->of[stance] == -pr->worth[target]) {
                set_add(pr->tight, target);
            }
        }
    }
    pz_count_steps(m->budget, (size_t)table->sides.stance_count * (size_t)(2 + m->size / 4));
}

typedef struct {
    prices *prices;
    const way *way;
    distances table;
    matching matching;
} pricing;

static bool price_if_cheapest(void *context, position *start) {
    pricing *p = context;
    int total = pz_match(&p->matching, &p->table, start->boxes, start->player);
    if (total < p->prices->total) {
        p->prices->total = total;
        pz_reprice(p->prices, p->way, &p->table, &p->matching);
    }
    return pz_spend(p->matching.budget, 1);
}

/* A floor with boxes fixed on it has at most one stance more than the sides of its cells. */
bool pz_prices_open(prices *pr, pz_arena *arena, const way *w) {
    const board *b = w->board;
    *pr = (prices){.of = PZ_NEW(arena, int, (DIRECTIONS + 1) * (size_t)b->floor_count),
                   .tight = set_new(arena, b),
                   .worth = PZ_NEW(arena, int, cell_count(b)),
                   .total = NO_MATCHING};
    pz_arena scratch = pz_arena_open(arena->budget);
    pricing p = {.prices = pr, .way = w};
    bool priced =
        pr->of && pr->tight && pr->worth && pz_distances_open(&p.table, &scratch, w, NULL, NULL) &&
        pz_matching_open(&p.matching, &scratch, w) && pz_each_start(w, price_if_cheapest, &p);
    pr->sides = w->sides;
    pz_arena_close(&scratch);
    return priced;
}
