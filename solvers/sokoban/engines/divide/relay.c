/* Makes a backward search's position the end of a sublevel, and joins their pushes. */
#include "sokoban/engines/divide/relay.h"

#include "sokoban/engines/trace.h"

/* A sublevel may take the first allowance, and this fraction of the engine's work so far. */
enum { FIRST_ALLOWANCE = 40000000, ALLOWANCE_DIVISOR = 4 };

void pz_relay_start(relay *r, const solve_context *ctx, const pz_state_table *states, uint32_t end,
                    pz_random *random) {
    const search_direction *sd = &ctx->prepared->backward;
    r->states = states;
    r->end = end;
    DECLARE_POSITION(p, sd->board);
    unpack_key(sd, state_key(states, end), &p);
    sublevel sub = {.boxes = sd->board->boxes, .goals = p.boxes, .finish = p.player};
    pz_sublevel_start(&r->way_there, ctx, sub, random);
}

void pz_relay_step(relay *r, solve_context *ctx, int64_t engine_work) {
    push_list pushes = {0};
    int64_t allowance = FIRST_ALLOWANCE + engine_work / ALLOWANCE_DIVISOR;
    sublevel_status status = pz_sublevel_step(&r->way_there, allowance, ctx->arena, &pushes);
    if (status == SUBLEVEL_SOLVED &&
        pz_trace_pushes(ctx, &ctx->prepared->backward, r->states, r->end, &pushes)) {
        pz_offer_pushes(ctx, &pushes);
    }
}
