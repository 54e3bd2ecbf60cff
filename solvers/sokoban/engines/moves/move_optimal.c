/* The first exact engine for every objective that counts moves: a two-sided search by the steps of
 * walks.h, with matchings as its bounds. Under "pushes, then moves" the first count is pushes.
 *
 * It starts in microseconds, and proves most levels. On the others it gives way to
 * potential_search.c, whose bound is stronger but takes some milliseconds to find. */
#include "sokoban/engines/engines.h"
#include "sokoban/engines/moves/walks.h"
#include "sokoban/engines/two_sided/matched_sides.h"

/* The children of one pull share their boxes, and so their matching. */
static bool reach_walks(two_sided *s, position *pulled) {
    matched_sides *m = (matched_sides *)s;
    const matched_side *own = &m->sides[BACKWARD];
    make_exact_keys(&s->children, NULL);
    bool matched = false;
    for (int i = 0; i < s->children.count; i++) {
        const child *c = &s->children.items[i];
        arrival a = look_up(s, i, cost_of_child(s, c));
        if (is_no_better(&s->worker, &a)) {
            continue;
        }
        if (!matched && !match_both(m, pulled, BACKWARD)) {
            return true;
        }
        matched = true;
        int rank = matched_rank(m, BACKWARD, a.path.cost.first, c->player);
        if (is_promising(s, a.path.cost, first_count_left(own, own->matched, c->player), rank) &&
            !layer_reach(&s->worker, &a, rank)) {
            return false;
        }
    }
    return true;
}

static bool expand(layer_worker *w, uint32_t id) {
    matched_sides *m = (matched_sides *)w;
    two_sided *s = &m->search;
    DECLARE_POSITION(p, s->board);
    take_parent(s, id, &p);
    pz_spend(s->ctx->budget, 64 + 24 * (size_t)s->board->box_count);
    bool went_well = true;
    if (w->side == FORWARD && !confirm_rank(m, &p, &went_well)) {
        return went_well;
    }
    begin_expansion(s);
    if (w->side == BACKWARD) {
        return for_each_pull(s, &p, reach_walks) && layer_close(w, id);
    }
    list_pushes(&s->children, &p);
    estimate_ranks(m);
    make_exact_keys(&s->children, &p);
    return reach_children(s) && layer_close(w, id);
}

static void *open_search(solve_context *ctx, pz_arena *arena, const search_direction *sd,
                         int variant) {
    (void)sd;
    (void)variant;
    return pz_matched_sides_open(ctx, arena,
                                 (two_sided_hooks){.breaks_ties = has_tie_break(ctx->objective),
                                                   .cost_step = 1,
                                                   .expand = expand,
                                                   .find_starts = find_exact_starts,
                                                   .make_keys = make_exact_keys});
}

const engine pz_move_optimal = {.open = open_search,
                                .run = pz_layered_run,
                                .close = pz_two_sided_close,
                                .join = pz_matched_sides_join};
