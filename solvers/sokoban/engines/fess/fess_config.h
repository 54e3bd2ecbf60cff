/* The settings in which one feature-space search differs from another. No setting is best for
 * all levels, and a search that succeeds tends to do so early, so the portfolio runs many short
 * searches with settings drawn at random. */
#ifndef PZ_SOKOBAN_FESS_CONFIG_H
#define PZ_SOKOBAN_FESS_CONFIG_H

#include "sokoban/engines/fess/evaluator.h"

/* How the weight of a novel position is lowered: not at all, by its last move, or by half. */
typedef enum { NO_REWARD, FREE_MOVE, HALF_WEIGHT } novelty_reward;

typedef struct {
    bool builds_tables; /* builds a packing plan and a table of hotspots */
    uint32_t plan_seed; /* see pz_find_plan */
    bool parks_far;

    feature order[FEATURES]; /* the most important first */
    int ranked_features;     /* how many of them rank the moves */
    int cell_features;       /* how many of them make up a feature cell */
    bool inherits_cell;      /* a position stays in the cell of the best one on its path */
    novelty_reward novelty;  /* for a position with a push that none in its cell had */

    /* For a search that explores, by putting off the moves that it has often made. */
    int familiarity_weight; /* for each unit of FAMILIARITY of an unadvised move; else 0 */
    int inherited_weight;   /* the most of a move's weight that the moves after it inherit */

    /* For a cost-bounded search, which looks for fewer pushes than the best solution has. */
    int excess_weight; /* of an excess push, where an unadvised move weighs 4; else 0 */
    int slack; /* how much of the gap from the bound to that solution it may use, in quarters */
} fess_config;

enum {
    QUICK_VARIANT = -2,   /* builds no tables */
    PLAIN_VARIANT = -1,   /* does not explore, which suits levels where the advisors are right */
    EXPLORING_VARIANT = 0 /* the best on average */
};

/* The settings of a variant. Those above 0 are drawn at random, with the variant as the seed. */
fess_config pz_fess_config(int variant, bool pulls, bool cost_bounded);

/* A rank's bits can't hold all the features. So a configuration that has both EXCESS_PUSHES and
 * FAMILIARITY leaves out HOTSPOTS. */
enum { RANK_BITS = 52 };

/* Packs the first `count` features, in the configuration's order, into one number. Lower is
 * better. */
static inline uint64_t rank_by(const fess_config *s, const features *f, int count) {
    static const int BITS[FEATURES] = {
        [STEPS_LEFT] = 11, [OUT_OF_PLAN] = 5, [REGIONS] = 6,       [BLOCKED_PASSAGES] = 6,
        [HOTSPOTS] = 8,    [DISTANCE] = 10,   [EXCESS_PUSHES] = 6, [FAMILIARITY] = 4};
    uint64_t rank = 0;
    for (int i = 0; i < count; i++) {
        int bits = BITS[s->order[i]];
        rank = rank << bits | (uint64_t)min_int(max_int(f->of[s->order[i]], 0), (1 << bits) - 1);
    }
    return rank;
}

#endif
