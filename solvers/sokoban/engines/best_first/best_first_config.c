/* Draws the settings of a greedy best-first search. */
#include "sokoban/engines/best_first/best_first_config.h"

static int one_of(pz_random *random, int first, int second, int third) {
    return (int[]){first, second, third}[random_between(random, 0, 2)];
}

static search_aim draw_aim(pz_random *random, bool other_has_waypoint) {
    if (other_has_waypoint && random_chance(random, 70)) {
        return TO_WAYPOINT;
    }
    return random_chance(random, 25) ? AWAY_FROM_SOURCES : TO_TARGETS;
}

best_first_config pz_best_first_config(pz_random *random, bool other_has_waypoint) {
    best_first_config c = {.aim = draw_aim(random, other_has_waypoint)};
    c.per_closed_cell = one_of(random, 0, 1, 4);
    c.per_region = one_of(random, 0, 8, 32);
    c.per_other_pattern = one_of(random, 32, 64, 160);
    c.per_own_pattern = c.per_other_pattern * one_of(random, 1, 2, 3) / 4;
    c.per_familiarity = one_of(random, 4, 8, 12);
    c.noise = one_of(random, 0, 0, 4);
    c.per_stuck_box = random_chance(random, 60) ? one_of(random, 6, 12, 24) : 0;
    c.if_seen = random_chance(random, 70) ? one_of(random, 8, 16, 32) : 0;
    c.makes_macro_moves = random_chance(random, 70);
    if (c.aim == AWAY_FROM_SOURCES) {
        c.per_box_on_source = 6;
        c.per_region += 6;
        return c;
    }
    c.pairs_drawn = c.aim == TO_WAYPOINT && random_chance(random, 70) ? 6 : 1;
    c.resumes = random_chance(random, 70);
    c.per_push = one_of(random, 2, 4, 8);
    c.per_box_off_target = one_of(random, 0, 0, 6);
    return c;
}
