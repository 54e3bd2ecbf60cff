/* The choices in which one feature search differs from another. No choice is best for all levels,
 * and a search that goes well tends to do so at once, so many short ones beat one long one. */
#ifndef PZ_SOKOBAN_FESS_CONFIG_H
#define PZ_SOKOBAN_FESS_CONFIG_H

#include "sokoban/fess/evaluator.h"

typedef enum { NO_REWARD, FREE_MOVE, HALF_WEIGHT } novelty_reward;

typedef struct {
    bool builds_tables; /* makes a plan, and a table of hotspots */
    uint32_t plan_seed; /* see pz_find_plan */
    bool parks_far;

    feature order[FEATURES]; /* the weightiest first */
    int ranked_features;     /* how many of them tell moves apart */
    int cell_features;       /* how many tell niches apart */
    bool inherits_cell;      /* a position stays in the niche of the best on its path */
    novelty_reward novelty;  /* for a position that allows a push which none in its niche did */

    /* A thrifty search looks for fewer pushes than the best solution has. */
    int excess_weight; /* 0 if not; else the weight of a wasted push, where an unadvised move has 4
                        */
    int slack; /* the quarters of the gap between the bound and that solution that it may use */
} fess_config;

/* Variant 0 is the best all-rounder, QUICK_STYLE needs no tables, and others are drawn by lot. */
enum { QUICK_VARIANT = -1 };
fess_config pz_fess_config(int variant, bool pulls, bool cost_bounded);

enum { RANK_BITS = 52 };

/* The first `count` features of the style's order in one number, of which less is better. */
static inline uint64_t rank_by(const fess_config *s, const features *f, int count) {
    static const int BITS[FEATURES] = {
        [STEPS_LEFT] = 11, [OUT_OF_PLAN] = 5, [REGIONS] = 6,      [BLOCKED_PASSAGES] = 6,
        [HOTSPOTS] = 8,    [DISTANCE] = 10,   [EXCESS_PUSHES] = 6};
    uint64_t rank = 0;
    for (int i = 0; i < count; i++) {
        int bits = BITS[s->order[i]];
        rank = rank << bits | (uint64_t)min_int(max_int(f->of[s->order[i]], 0), (1 << bits) - 1);
    }
    return rank;
}

#endif
