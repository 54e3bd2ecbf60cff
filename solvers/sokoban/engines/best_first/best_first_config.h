/* The settings in which one greedy best-first search (best_first.c) differs from another. No
 * setting is best for all levels, so the portfolio runs many short searches with settings drawn at
 * random. */
#ifndef PZ_SOKOBAN_BEST_FIRST_CONFIG_H
#define PZ_SOKOBAN_BEST_FIRST_CONFIG_H

#include <stdbool.h>

#include "core/random.h"

/* Where a search tries to take the boxes. */
typedef enum {
    TO_TARGETS,
    TO_WAYPOINT,      /* to a waypoint of the other direction: see waypoints.h */
    AWAY_FROM_SOURCES /* anywhere that leaves the floor connected */
} search_aim;

/* A pattern score (patterns.h) of this much counts as 1 in a priority. */
enum { PATTERN_SCORE_UNIT = 64 };

typedef struct {
    search_aim aim;
    bool resumes;    /* it also starts from a part of the path to a waypoint of its direction */
    int pairs_drawn; /* see pz_draw_leg */
    bool makes_macro_moves;

    /* The weights of the priority's terms. */
    int per_push; /* of the matching bound */
    int per_closed_cell, per_region, per_box_off_target, per_box_on_source;
    int per_stuck_box; /* see stuck_boxes.h */
    int if_seen;       /* an earlier search in this direction has reached the position */
    int per_own_pattern, per_other_pattern; /* see pz_scorer_open */
    int per_familiarity;                    /* see move_counts.h */
    int noise;                              /* the most that is added at random */
} best_first_config;

/* Draws the settings of a search. */
best_first_config pz_best_first_config(pz_random *random, bool other_has_waypoint);

#endif
