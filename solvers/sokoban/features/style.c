#include "sokoban/features/style.h"

#include "core/random.h"

static void list_features(style *s, bool late_first, bool hotspots, int waste_place) {
    const feature usual[] = {late_first ? LATE_BOXES : STEPS_LEFT,
                             late_first ? STEPS_LEFT : LATE_BOXES,
                             REGIONS,
                             PINCHES,
                             HOTSPOTS,
                             DISTANCE};
    for (int i = 0; i < FEATURES - 1; i++) {
        if (i == waste_place) {
            s->order[s->ranked++] = WASTE;
        }
        if (usual[i] != HOTSPOTS || hotspots) {
            s->order[s->ranked++] = usual[i];
        }
    }
}

style pz_style(int variant, bool pulls, bool thrifty) {
    style s = {.prepares = variant != QUICK_STYLE,
               .parks_far = true,
               .in_niche = 4,
               .keeps_setbacks = true};
    if (variant <= 0) {
        list_features(&s, true, s.prepares, -1);
        return s;
    }
    pz_random d = {(uint64_t)variant * 2 + pulls};
    list_features(&s, random_chance(&d, 50), random_chance(&d, 75),
                  thrifty ? random_between(&d, 2, 4) : -1);
    s.ranked -= random_chance(&d, 40);
    s.in_niche = min_int(random_between(&d, 3, 5), s.ranked);
    s.keeps_setbacks = random_chance(&d, 50);
    s.novelty = (novelty_reward)random_between(&d, NO_REWARD, HALF_WEIGHT);
    s.plan_seed = random_chance(&d, 50) ? (uint32_t)random_between(&d, 1, INT32_MAX) : 0;
    s.parks_far = random_chance(&d, 50);
    if (thrifty) {
        s.thrift = 1 << random_between(&d, 0, 3);
        s.slack = (int[]){0, 2, 4, 4}[random_between(&d, 0, 3)];
    }
    return s;
}
