/* A *relay* completes a backward search that has reached a promising position. It searches for the
 * way there from the level's start, as a sublevel, and joins the two halves into a solution. */
#ifndef PZ_SOKOBAN_RELAY_H
#define PZ_SOKOBAN_RELAY_H

#include "sokoban/engines/divide/sublevel.h"

/* Zeroed, it is idle. */
typedef struct {
    sublevel_search way_there;
    const pz_state_table *states; /* of the backward search; it must suit pz_trace_pushes */
    uint32_t end;
} relay;

static inline bool relay_is_running(const relay *r) {
    return r->way_there.solve != NULL;
}

/* Starts an idle relay toward the state `end`. It may stay idle: see pz_sublevel_start. */
void pz_relay_start(relay *r, const solve_context *ctx, const pz_state_table *states, uint32_t end,
                    pz_random *random);

/* Runs a slice, and offers the solution if it finds one. The more work its engine has done, the
 * later it gives up. */
void pz_relay_step(relay *r, solve_context *ctx, int64_t engine_work);

#endif
