/* Computes the features by which the feature-space search (fess_search.c) sorts positions: those
 * of a position, and those after each of its macro moves. A lower value is always better. */
#ifndef PZ_SOKOBAN_EVALUATOR_H
#define PZ_SOKOBAN_EVALUATOR_H

#include "sokoban/engines/fess/packing_plan.h"
#include "sokoban/engines/matching_bound.h"

typedef enum {
    STEPS_LEFT,       /* steps of the packing plan that are still to do */
    OUT_OF_PLAN,      /* boxes that can reach no slot that the plan still has for them */
    REGIONS,          /* connected regions of the open floor */
    BLOCKED_PASSAGES, /* passages that a box blocks, though there may be a way round */
    HOTSPOTS,         /* see hotspots.h */
    DISTANCE,         /* the sum of the boxes' push distances to the plan's next cells */
    EXCESS_PUSHES,    /* pushes beyond the lower bound; for cost-bounded searches */
    FAMILIARITY,      /* of the move, for searches that explore: see move_counts.h */
    FEATURES
} feature;

typedef struct {
    int16_t of[FEATURES];
} features;

/* A macro move: one box moved any distance while the others stay where they are. */
typedef struct {
    int box, to, direction; /* the direction of its last step */
    int pushes;
    features after; /* all but STEPS_LEFT and REGIONS are estimates */

    /* Set by the search. */
    bool advised, rejected;
    uint64_t rank;
} box_move;

typedef struct {
    solve_context *ctx;
    pz_arena *arena;
    plan plan;
    const uint8_t *hotspots; /* may be NULL */

    /* Facts about the position that was evaluated last. */
    features now;
    plan_progress progress;
    bipartite_matching assignment; /* of the unplaced boxes to the unfilled slots */
    int *number_of;                /* by square: a box's number in that assignment */
    int16_t *hotspots_at;          /* by square: the hotspots that a box there would add */
    PZ_ARRAY(box_move) moves;

    /* Optional: the position's bound, and the most excess pushes that a move may have. */
    const matching_bound *bound;
    int spare_pushes;
} evaluator;

/* Allocates an evaluator; the caller then fills in `plan`. False if there is no memory. */
bool pz_evaluator_open(evaluator *e, solve_context *ctx, pz_arena *arena,
                       const search_direction *sd);

/* Sets `now` to the features of a position, except for the last two. */
void pz_evaluate_position(evaluator *e, const position *p);

/* Sets `moves` to the macro moves of `boxes` in the position just evaluated, leaving out those
 * that freeze a box off its target. False if the budget stops the work. */
bool pz_evaluate_moves(evaluator *e, position *p, const uint64_t *boxes);

#endif
