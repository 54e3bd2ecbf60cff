/* In which orders the goals can be filled.
 *
 * A *stage* is a set of goals that are filled for good. Its waste is found by filling the other
 * goals too, and then pulling their boxes out one by one to where boxes start. A goal is *due* at a
 * stage if filling it adds no waste. This is only advice: it never proves anything. */
#ifndef PZ_SOKOBAN_PACKING_H
#define PZ_SOKOBAN_PACKING_H

#include "sokoban/pushes/prices.h"

typedef struct {
    task *task;
    prices prices; /* of pulls */
    pz_state_table stages;
} packing;

/* Stage 0 has no goal filled. */
bool pz_packing_open(packing *pk, task *t, pz_arena *arena);

static inline const uint64_t *filled_at(const packing *pk, uint32_t stage) {
    return state_key(&pk->stages, stage);
}

/* NO_STATE when the budget stops it. */
uint32_t pz_stage_after(packing *pk, uint32_t stage, int goal);

bool pz_due_goals(packing *pk, uint32_t stage, uint64_t *due);

#endif
