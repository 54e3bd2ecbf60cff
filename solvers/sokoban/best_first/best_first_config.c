/* Draws the settings of a greedy best-first search. */
#include "sokoban/best_first/best_first_config.h"

#include "core/random.h"

static int one_of(pz_random *random, int first, int second, int third) {
    return (int[]){first, second, third}[random_between(random, 0, 2)];
}

static search_aim draw_aim(pz_random *random, bool other_has_waypoint) {
    if (other_has_waypoint && random_chance(random, 55)) {
        return TO_WAYPOINT;
    }
    return random_chance(random, 50) ? AWAY_FROM_SOURCES : TO_TARGETS;
}

best_first_config pz_best_first_config(int variant, bool pulls, bool other_has_waypoint) {
    if (variant == 0) {
        return (best_first_config){.aim = TO_TARGETS, .per_push = 4, .per_closed_cell = 1};
    }
    pz_random d = {(uint64_t)variant * 2 + pulls};
    best_first_config c = {.aim = draw_aim(&d, other_has_waypoint)};
    c.per_closed_cell = one_of(&d, 0, 1, 3);
    c.per_region = one_of(&d, 0, 6, 20);
    c.noise = one_of(&d, 0, 0, 4);
    if (c.aim == AWAY_FROM_SOURCES) {
        c.per_box_on_source = 6;
        c.per_region += 6;
        c.sets_waypoint = true;
        return c;
    }
    c.sets_waypoint = random_chance(&d, 60);
    c.resumes = random_chance(&d, 50);
    c.per_push = one_of(&d, 2, 4, 8);
    c.per_box_off_target = one_of(&d, 0, 0, 6);
    /* A plan for pulling is found by pushing, which needs the player's start cell. */
    if (random_chance(&d, 60) && !(pulls && c.aim == TO_WAYPOINT)) {
        c.per_plan_step = one_of(&d, 8, 16, 40);
        c.plan_seed = variant % 2 == 1 ? 0 : (uint32_t)variant;
        c.parks_far = random_chance(&d, 50);
    }
    return c;
}
