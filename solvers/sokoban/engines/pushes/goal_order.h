/* Tells goal_macros.c which goals may be filled next without making the others costlier to fill.
 *
 * A *stage* is a set of goals that are filled for good. Its excess (see potentials.h) is
 * estimated by filling the other goals too and pulling their boxes out, one at a time, to the
 * start cells. A goal is *fillable* at a stage if filling it adds no excess. This only guides a
 * search, and never proves anything. */
#ifndef PZ_SOKOBAN_GOAL_ORDER_H
#define PZ_SOKOBAN_GOAL_ORDER_H

#include "sokoban/engines/pushes/potentials.h"

typedef struct {
    solve_context *ctx;
    potentials potentials; /* of the backward direction */
    pz_state_table stages;
} goal_order;

/* Sets up the table with stage 0, in which no goal is filled. False if the budget stops the
 * work. */
bool pz_goal_order_open(goal_order *order, solve_context *ctx, pz_arena *arena);

/* The goals that are filled at a stage. */
static inline const uint64_t *filled_at(const goal_order *order, uint32_t stage) {
    return state_key(&order->stages, stage);
}

/* The stage with one more goal filled, or NO_STATE if the budget stops the work. */
uint32_t pz_stage_after(goal_order *order, uint32_t stage, int goal);

/* Sets `fillable` to the goals that are fillable at a stage. False if the budget stops the work. */
bool pz_fillable_goals(goal_order *order, uint32_t stage, uint64_t *fillable);

#endif
