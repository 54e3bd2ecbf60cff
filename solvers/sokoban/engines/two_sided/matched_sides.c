/* Opens and joins a two-sided search whose bounds are matchings. */
#include "sokoban/engines/two_sided/matched_sides.h"

/* The height of a cell is its distance from the nearest target, so the bound charges for each
 * walk back out to fetch a box. The last push leaves the player next to a goal. */
static bool build_tables(matched_sides *m, pz_arena *arena, int side) {
    const two_sided *s = &m->search;
    const search_direction *sd = direction_of_side(s, side);
    side_tables *t = &m->sides[side].tables;
    if (s->ctx->parts & USE_WALK_BOUND && !s->pushes_first) {
        t->height = pz_steps_from(arena, s->board, sd->targets);
        if (!t->height) {
            return false;
        }
        t->last_height = sd->pulls ? t->height[s->board->player] : 1;
    }
    return pz_distances_open(&t->distances, arena, sd, NULL, t->height);
}

/* All that a thread has of its own, without the tables. NULL if there is no memory. */
static matched_sides *new_search(solve_context *ctx, pz_arena *arena) {
    matched_sides *m = PZ_NEW_ZEROED(arena, matched_sides, 1);
    bool is_open = m && pz_two_sided_open(&m->search, ctx, arena) &&
                   pz_matching_open(&m->sides[FORWARD].matching, arena, &ctx->prepared->forward) &&
                   pz_matching_open(&m->sides[BACKWARD].matching, arena, &ctx->prepared->backward);
    return is_open ? m : NULL;
}

/* The forward start's bound is one on the whole level. */
static int rank_of_start(two_sided *s, int side, const position *p) {
    matched_sides *m = (matched_sides *)s;
    if (!match_both(m, p, side)) {
        return NO_RANK;
    }
    if (side == FORWARD) {
        const matched_side *ahead = &m->sides[FORWARD];
        pz_offer_bound(&s->ctx->best, first_count_left(ahead, ahead->matched, p->player));
    }
    return matched_rank(m, side, 0, p->player);
}

matched_sides *pz_matched_sides_open(solve_context *ctx, pz_arena *arena, two_sided_hooks hooks) {
    hooks.rank_of_start = rank_of_start;
    matched_sides *m = new_search(ctx, arena);
    bool has_started = m && build_tables(m, arena, FORWARD) && build_tables(m, arena, BACKWARD) &&
                       pz_two_sided_start(&m->search, arena, &hooks);
    return has_started ? m : NULL;
}

void *pz_matched_sides_join(solve_context *ctx, pz_arena *arena, const void *opened) {
    const matched_sides *first = opened;
    matched_sides *m = new_search(ctx, arena);
    if (m) {
        m->search.worker = pz_layered_join(first->search.worker.search, arena, &ctx->best);
        m->sides[FORWARD].tables = first->sides[FORWARD].tables;
        m->sides[BACKWARD].tables = first->sides[BACKWARD].tables;
    }
    return m;
}
