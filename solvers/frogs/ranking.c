/* Builds the two tables that number the orders of a set of frogs. */
#include "frogs/ranking.h"

#include "core/budget_internal.h"

enum { MAX_ORDER_BITS = 44 };

typedef struct {
    int count[MAX_COLOURS];
} colour_counts;

static int bits_for_a_frog(const frog_puzzle *puzzle) {
    return puzzle->colours > 2 ? 32 - __builtin_clz((unsigned)puzzle->colours - 1) : 1;
}

static colour_counts count_colours(const frog_puzzle *puzzle) {
    colour_counts all = {0};
    for (int cup = 0; cup < puzzle->cups; cup++) {
        if (cup != puzzle->start.gap) {
            all.count[puzzle->start.cups[cup] - 1]++;
        }
    }
    return all;
}

/* The multinomial coefficient, built up a frog at a time so that every division is exact. */
static uint64_t orders_of(const colour_counts *frogs, int colours) {
    uint64_t orders = 1;
    uint64_t placed = 0;
    for (int colour = 0; colour < colours; colour++) {
        for (int i = 1; i <= frogs->count[colour]; i++) {
            orders = orders * ++placed / (uint64_t)i;
        }
    }
    return orders;
}

size_t pz_frogs_count_orders(const frog_puzzle *puzzle) {
    if ((puzzle->cups - 1) * bits_for_a_frog(puzzle) > MAX_ORDER_BITS) {
        return 0;
    }
    colour_counts all = count_colours(puzzle);
    uint64_t orders = orders_of(&all, puzzle->colours);
    return orders <= UINT32_MAX ? orders : 0;
}

size_t pz_frogs_ranking_size(const frog_puzzle *puzzle) {
    return (size_t)2 << puzzle->cups / 2 * bits_for_a_frog(puzzle);
}

typedef struct {
    pz_budget *budget;
    int bits, colours;
    colour_counts left; /* the frogs not yet placed */
    uint32_t *table;
    bool high;
    uint64_t orders_before;
} half_filler;

/* The place of a half among those with the same frogs, in the order of their values. */
static uint32_t rank_among_equals(const half_filler *f, uint64_t half, int frogs) {
    colour_counts seen = {0};
    uint64_t rank = 0;
    uint64_t orders = 1;
    for (int placed = 1; placed <= frogs; placed++, half >>= f->bits) {
        int colour = (int)(half & ((1U << f->bits) - 1));
        uint64_t lesser = 0;
        for (int other = 0; other < colour; other++) {
            lesser += (uint64_t)seen.count[other];
        }
        uint64_t same = (uint64_t)++seen.count[colour];
        rank += orders * lesser / same;
        orders = orders * (uint64_t)placed / same;
    }
    return (uint32_t)rank;
}

/* Visits, in rising order, just the halves that the frogs at hand can make. */
/* NOLINTNEXTLINE(misc-no-recursion): as deep as half a row */
static bool fill_half(half_filler *f, uint64_t half, int placed, int frogs) {
    if (placed == frogs) {
        if (f->high) {
            f->table[half] = (uint32_t)f->orders_before;
            f->orders_before += orders_of(&f->left, f->colours);
        } else {
            f->table[half] = rank_among_equals(f, half, frogs);
        }
        return pz_spend(f->budget, 4 * (size_t)frogs);
    }
    for (int colour = 0; colour < f->colours; colour++) {
        if (f->left.count[colour] > 0) {
            f->left.count[colour]--;
            if (!fill_half(f, half << f->bits | (uint64_t)colour, placed + 1, frogs)) {
                return false;
            }
            f->left.count[colour]++;
        }
    }
    return true;
}

static uint32_t *half_table(pz_arena *arena, const frog_puzzle *puzzle, int frogs, bool high) {
    half_filler f = {.budget = arena->budget,
                     .bits = bits_for_a_frog(puzzle),
                     .colours = puzzle->colours,
                     .left = count_colours(puzzle),
                     .high = high};
    f.table = PZ_NEW(arena, uint32_t, (size_t)1 << frogs * f.bits);
    return f.table && fill_half(&f, 0, 0, frogs) ? f.table : NULL;
}

bool pz_frogs_rank_orders(pz_arena *arena, const frog_puzzle *puzzle, frog_ranking *ranking) {
    int frogs = puzzle->cups - 1;
    ranking->bits = bits_for_a_frog(puzzle);
    ranking->low_bits = frogs / 2 * ranking->bits;
    ranking->low_rank = half_table(arena, puzzle, frogs / 2, false);
    ranking->high_offset = half_table(arena, puzzle, frogs - frogs / 2, true);
    return ranking->low_rank && ranking->high_offset;
}
