/* The settings in which one greedy best-first search (best_first.c) differs from another. No
 * setting is best for all levels, so the portfolio runs many short searches with settings drawn at
 * random. */
#ifndef PZ_SOKOBAN_BEST_FIRST_CONFIG_H
#define PZ_SOKOBAN_BEST_FIRST_CONFIG_H

#include <stdbool.h>
#include <stdint.h>

/* Where a search tries to take the boxes. */
typedef enum {
    TO_TARGETS,
    TO_WAYPOINT,      /* to the other direction's waypoint: see waypoints.h */
    AWAY_FROM_SOURCES /* anywhere that leaves the floor connected */
} search_aim;

typedef struct {
    search_aim aim;
    bool sets_waypoint; /* its best position becomes the waypoint of its direction */
    bool resumes;       /* it also starts from a part of the path to that waypoint */

    /* The weights of the priority's terms. */
    int per_push; /* of the matching bound */
    int per_plan_step, per_closed_cell, per_region, per_box_off_target, per_box_on_source;
    int noise; /* the most that is added at random */

    uint32_t plan_seed; /* see pz_find_plan */
    bool parks_far;
} best_first_config;

/* The settings of a variant. Variant 0 is the best on average and needs no plan. The others are
 * drawn at random with the variant as the seed. */
best_first_config pz_best_first_config(int variant, bool pulls, bool other_has_waypoint);

#endif
