/* Makes a search's position the start or the end of a sublevel, and joins their pushes. */
#include "sokoban/engines/divide/relay.h"

#include "sokoban/engines/trace.h"

/* A sublevel may take the first allowance, and this fraction of the engine's work so far. */
enum { FIRST_ALLOWANCE = 40000000, ALLOWANCE_DIVISOR = 4 };

void pz_relay_start(relay *r, solve_context *ctx, const search_direction *sd,
                    const pz_state_table *states, uint32_t end, pz_random *random) {
    const board *b = sd->board;
    r->search_dir = sd;
    r->states = states;
    r->end = end;
    r->pushes.count = 0;
    DECLARE_POSITION(p, b);
    unpack_key(sd, state_key(states, end), &p);
    sublevel before = {
        .boxes = b->boxes, .goals = p.boxes, .player = b->player, .finish = p.player};
    sublevel after = {.boxes = p.boxes, .goals = b->goals, .player = p.player, .finish = b->finish};
    if (sd->pulls || pz_trace_pushes(ctx, sd, states, end, &r->pushes)) {
        pz_sublevel_start(&r->rest, ctx, sd->pulls ? before : after, random);
    }
}

void pz_relay_step(relay *r, solve_context *ctx, int64_t engine_work) {
    const search_direction *sd = r->search_dir;
    int64_t allowance = FIRST_ALLOWANCE + engine_work / ALLOWANCE_DIVISOR;
    if (pz_sublevel_step(&r->rest, allowance, ctx->arena, &r->pushes) == SUBLEVEL_SOLVED &&
        (!sd->pulls || pz_trace_pushes(ctx, sd, r->states, r->end, &r->pushes))) {
        pz_offer_pushes(ctx, &r->pushes);
    }
}
