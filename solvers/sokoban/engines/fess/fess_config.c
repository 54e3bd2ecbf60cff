/* Draws the settings of a feature-space search. */
#include "sokoban/engines/fess/fess_config.h"

#include "core/random.h"

static void list_features(fess_config *s, bool out_of_plan_first, bool hotspots, int excess_place) {
    const feature usual[] = {out_of_plan_first ? OUT_OF_PLAN : STEPS_LEFT,
                             out_of_plan_first ? STEPS_LEFT : OUT_OF_PLAN,
                             REGIONS,
                             BLOCKED_PASSAGES,
                             HOTSPOTS,
                             DISTANCE};
    for (int i = 0; i < (int)(sizeof usual / sizeof *usual); i++) {
        if (i == excess_place) {
            s->order[s->ranked_features++] = EXCESS_PUSHES;
        }
        if (usual[i] != HOTSPOTS || hotspots) {
            s->order[s->ranked_features++] = usual[i];
        }
    }
}

/* Makes the search explore. Moves are ranked by FAMILIARITY after the first `place` features. */
static void add_exploration(fess_config *s, int place, int weight, int inherited_weight) {
    place = min_int(place, s->ranked_features);
    for (int i = s->ranked_features++; i > place; i--) {
        s->order[i] = s->order[i - 1];
    }
    s->order[place] = FAMILIARITY;
    s->cell_features += place < s->cell_features;
    s->familiarity_weight = weight;
    s->inherited_weight = inherited_weight + s->excess_weight;
}

fess_config pz_fess_config(int variant, bool pulls, bool cost_bounded) {
    fess_config s = {.builds_tables = variant != QUICK_VARIANT,
                     .parks_far = true,
                     .cell_features = 4,
                     .inherits_cell = true};
    if (variant <= 0) {
        list_features(&s, true, s.builds_tables, -1);
        if (variant == EXPLORING_VARIANT) {
            add_exploration(&s, 3, 4, 1);
        }
        return s;
    }
    pz_random random = {(uint64_t)variant * 2 + pulls};
    bool explores = random_chance(&random, 70);
    int excess_place = cost_bounded ? random_between(&random, 2, 4) : -1;
    bool has_hotspots = random_chance(&random, 75) && !(explores && cost_bounded);
    list_features(&s, random_chance(&random, 50), has_hotspots, excess_place);
    s.ranked_features -= random_chance(&random, 40);
    s.cell_features = min_int(random_between(&random, 3, 5), s.ranked_features);
    s.inherits_cell = random_chance(&random, 50);
    s.novelty = (novelty_reward)random_between(&random, NO_REWARD, HALF_WEIGHT);
    s.plan_seed = random_chance(&random, 50) ? (uint32_t)random_between(&random, 1, INT32_MAX) : 0;
    s.parks_far = random_chance(&random, 50);
    if (cost_bounded) {
        s.excess_weight = 1 << random_between(&random, 0, 3);
        s.slack = (int[]){0, 2, 4, 4}[random_between(&random, 0, 3)];
    }
    if (explores) {
        int place = random_between(&random, 2, 4) + cost_bounded;
        int weight = random_chance(&random, 50) ? 2 : 4;
        add_exploration(&s, place, weight, random_chance(&random, 50) ? 1 : 4);
    }
    return s;
}
