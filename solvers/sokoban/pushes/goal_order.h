/* In which orders the goals can be filled.
 *
 * A *stage* is a set of goals that are filled for good. Its waste is found by filling the other
 * goals too, and then pulling their boxes out one by one to where boxes start. A goal is *due* at a
 * stage if filling it adds no waste. This is only advice: it never proves anything. */
#ifndef PZ_SOKOBAN_GOAL_ORDER_H
#define PZ_SOKOBAN_GOAL_ORDER_H

#include "sokoban/pushes/potentials.h"

typedef struct {
    solve_context *ctx;
    potentials potentials; /* of pulls */
    pz_state_table stages;
} goal_order;

/* Stage 0 has no goal filled. */
bool pz_goal_order_open(goal_order *order, solve_context *ctx, pz_arena *arena);

static inline const uint64_t *filled_at(const goal_order *order, uint32_t stage) {
    return state_key(&order->stages, stage);
}

/* NO_STATE when the budget stops it. */
uint32_t pz_stage_after(goal_order *order, uint32_t stage, int goal);

bool pz_fillable_goals(goal_order *order, uint32_t stage, uint64_t *fillable);

#endif
