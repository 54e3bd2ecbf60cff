/* A *relay* completes a search that has reached a promising position. It solves the rest of the
 * level as a sublevel, and joins the two halves into a solution. */
#ifndef PZ_SOKOBAN_RELAY_H
#define PZ_SOKOBAN_RELAY_H

#include "sokoban/engines/divide/sublevel.h"

/* Zeroed, it is idle. */
typedef struct {
    sublevel_search rest;
    const search_direction *search_dir;
    const pz_state_table *states; /* it must suit pz_trace_pushes */
    uint32_t end;
    push_list pushes; /* in the context's arena */
} relay;

static inline bool relay_is_running(const relay *r) {
    return r->rest.solve != NULL;
}

/* Starts an idle relay from the state `end` of a search. It may stay idle: see pz_sublevel_start.
 */
void pz_relay_start(relay *r, solve_context *ctx, const search_direction *sd,
                    const pz_state_table *states, uint32_t end, pz_random *random);

/* Runs a slice, and offers the solution if it finds one. The more work its engine has done, the
 * later it gives up. */
void pz_relay_step(relay *r, solve_context *ctx, int64_t engine_work);

#endif
