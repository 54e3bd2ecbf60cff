/* The features of a position, and of each position that one box's move leads to. Less is better. */
#ifndef PZ_SOKOBAN_FEATURES_H
#define PZ_SOKOBAN_FEATURES_H

#include "sokoban/bound.h"
#include "sokoban/features/plan.h"

typedef enum {
    STEPS_LEFT, /* of the plan */
    LATE_BOXES, /* for which the plan has no slot that they can reach */
    REGIONS,    /* that the open floor falls into */
    PINCHES,    /* passages that a box shuts, though there may be a way round */
    HOTSPOTS,   /* see hotspots.h */
    DISTANCE,   /* of the boxes from where the plan wants the next */
    WASTE, /* pushes that the solution will have beyond the lower bound; for thrifty searches */
    FEATURES
} feature;

typedef struct {
    int16_t of[FEATURES];
} features;

/* One box taken as far as it goes while the others stay. */
typedef struct {
    int box, to, direction; /* the direction of its last step */
    int pushes;
    features after; /* all but STEPS_LEFT and REGIONS are estimates */

    /* For the search. */
    bool advised, rejected;
    uint64_t rank;
} box_move;

typedef struct {
    task *task;
    pz_arena *arena;
    plan plan;
    const uint8_t *hotspots; /* may be NULL */

    /* Of the position that was judged last. */
    features now;
    plan_progress progress;
    pairing pairing; /* of the boxes yet to be placed with the slots yet to be filled */
    int *number_of;  /* by square: a box's number in that */
    int16_t *heat;   /* by square: the hotspots that a box there would add */
    PZ_ARRAY(box_move) moves;

    /* Optional: the position's bound, and how many pushes a move may waste. */
    const bound *bound;
    int spare_pushes;
} judge;

/* Then give it a plan. */
bool pz_judge_open(judge *j, task *t, pz_arena *arena, const way *w);

/* Sets `now`, but for its waste. */
void pz_judge_position(judge *j, const position *p);

/* Sets `moves` to those of the position just judged, but for some that are plainly fatal. */
bool pz_judge_moves(judge *j, position *p, const uint64_t *boxes);

#endif
