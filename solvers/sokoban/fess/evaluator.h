/* The features of a position, and of each position that one box's move leads to. Less is better. */
#ifndef PZ_SOKOBAN_EVALUATOR_H
#define PZ_SOKOBAN_EVALUATOR_H

#include "sokoban/fess/packing_plan.h"
#include "sokoban/matching_bound.h"

typedef enum {
    STEPS_LEFT,       /* of the plan */
    OUT_OF_PLAN,      /* for which the plan has no slot that they can reach */
    REGIONS,          /* that the open floor falls into */
    BLOCKED_PASSAGES, /* passages that a box shuts, though there may be a way round */
    HOTSPOTS,         /* see hotspots.h */
    DISTANCE,         /* of the boxes from where the plan wants the next */
    EXCESS_PUSHES,    /* pushes that the solution will have beyond the lower bound; for thrifty
                         searches */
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
    solve_context *ctx;
    pz_arena *arena;
    plan plan;
    const uint8_t *hotspots; /* may be NULL */

    /* Of the position that was judged last. */
    features now;
    plan_progress progress;
    bipartite_matching
        assignment;       /* of the boxes yet to be placed with the slots yet to be filled */
    int *number_of;       /* by square: a box's number in that */
    int16_t *hotspots_at; /* by square: the hotspots that a box there would add */
    PZ_ARRAY(box_move) moves;

    /* Optional: the position's bound, and how many pushes a move may waste. */
    const matching_bound *bound;
    int spare_pushes;
} evaluator;

/* Then give it a plan. */
bool pz_evaluator_open(evaluator *e, solve_context *ctx, pz_arena *arena,
                       const search_direction *sd);

/* Sets `now`, but for its waste. */
void pz_evaluate_position(evaluator *e, const position *p);

/* Sets `moves` to those of the position just judged, but for some that are plainly fatal. */
bool pz_evaluate_moves(evaluator *e, position *p, const uint64_t *boxes);

#endif
