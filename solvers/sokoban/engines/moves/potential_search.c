/* The exact engine for the fewest moves on harder levels: a two-sided search by the steps of
 * walks.h, with the potentials of move_potentials.h as both its bounds. A state's forward bound is
 * its potential, and its backward bound is the start's potential less its own.
 *
 * It first makes a few short trial searches, and refits the potentials to the positions of each.
 * The real search then gets as far in about a third of the time. */
#include "sokoban/bounds/move_potentials.h"
#include "sokoban/engines/engines.h"
#include "sokoban/engines/moves/walks.h"

/* The number of trials and the work of each. */
enum { TRIALS = 4, TRIAL_WORK = 1500000 };

/* The work of a slice of `prepare`. Trials start only within the first. */
enum { PREPARING_WORK = 30000000 };

/* The work of a trial without USE_DELAYED_START, so that small levels get beyond them. */
enum { BRIEF_TRIAL_WORK = 3000 };

typedef struct {
    two_sided search;
    pz_arena *arena;
    move_potentials potentials; /* the first worker finds them, and then all only read them */
    int *squares;               /* of the boxes of the position in hand */
    bool is_slow_to_fit, is_trial;
} potential_search;

static int rank_of(const potential_search *ps, int side, int moves, int64_t weight) {
    int balance = 2 * in_moves(weight) - ps->potentials.at_start;
    return 2 * moves + (side == FORWARD ? balance : -balance);
}

static int rank_of_start(two_sided *s, int side, const position *p) {
    potential_search *ps = (potential_search *)s;
    list_squares(ps->potentials.search_dir, p->boxes, ps->squares);
    return rank_of(ps, side, 0, weight_of(&ps->potentials, ps->squares, p->player));
}

/* Forward, `p` is the parent. Backward, the box has been moved already. */
static bool reach_listed(two_sided *s, position *p) {
    potential_search *ps = (potential_search *)s;
    const search_direction *sd = ps->potentials.search_dir;
    int side = s->worker.side;
    list_squares(sd, p->boxes, ps->squares);
    pz_count_steps(s->ctx->budget,
                   (size_t)s->children.count * (8 + (size_t)s->board->box_count / 8));
    int kept = 0;
    for (int i = 0; i < s->children.count; i++) {
        child c = s->children.items[i];
        int64_t weight = weight_of(&ps->potentials, ps->squares, c.player);
        if (side == FORWARD) {
            const int32_t *weights = box_weights_at(&ps->potentials, c.player);
            weight += weights[sd->square_of[c.to]] - weights[sd->square_of[c.box]];
        }
        c.rank = rank_of(ps, side, cost_of_child(s, &c).first, weight);
        s->children.items[kept] = c;
        kept += !is_too_late(&s->worker, c.rank);
    }
    s->children.count = kept;
    make_exact_keys(&s->children, NULL);
    return reach_children(s);
}

static bool expand(layer_worker *w, uint32_t id) {
    potential_search *ps = (potential_search *)w;
    two_sided *s = &ps->search;
    DECLARE_POSITION(p, s->board);
    take_parent(s, id, &p);
    pz_spend(s->ctx->budget, 64);
    if (w->side == FORWARD) {
        pz_count_steps(s->ctx->budget, 16 + 8 * (size_t)s->board->tiles);
        pz_flood(s->board, p.open, p.player, p.region);
    }
    if (pz_is_parent_corralled(s, &p)) {
        return layer_close(w, id);
    }
    begin_expansion(s);
    if (ps->is_trial) {
        pz_note_sample(&ps->potentials, w->side == BACKWARD, &p);
    }
    if (w->side == BACKWARD) {
        return for_each_pull(s, &p, reach_listed) && layer_close(w, id);
    }
    list_pushes(&s->children, &p);
    return reach_listed(s, &p) && layer_close(w, id);
}

/* All that a thread has of its own. NULL if there is no memory. */
static potential_search *new_search(solve_context *ctx, pz_arena *arena) {
    potential_search *ps = PZ_NEW_ZEROED(arena, potential_search, 1);
    if (!ps || !pz_two_sided_open(&ps->search, ctx, arena)) {
        return NULL;
    }
    ps->arena = arena;
    ps->squares = PZ_NEW(arena, int, (size_t)ps->search.board->box_count);
    return ps->squares ? ps : NULL;
}

static bool start(potential_search *ps) {
    two_sided_hooks hooks = {.breaks_ties = has_tie_break(ps->search.ctx->objective),
                             .cost_step = 1,
                             .expand = expand,
                             .find_starts = find_exact_starts,
                             .rank_of_start = rank_of_start,
                             .make_keys = make_exact_keys};
    pz_offer_bound(&ps->search.ctx->best, ps->potentials.at_start);
    return pz_two_sided_start(&ps->search, ps->arena, &hooks);
}

/* False if it has decided the solve, or the budget has stopped it. */
static bool make_trial(potential_search *ps) {
    if (!start(ps)) {
        return false;
    }
    int work = ps->search.ctx->parts & USE_DELAYED_START ? TRIAL_WORK : BRIEF_TRIAL_WORK;
    ps->is_trial = true;
    slice_end end = pz_layered_run(ps, pz_work_done(ps->arena->budget) + work);
    ps->is_trial = false;
    pz_two_sided_close(ps);
    return end != ENGINE_ENDED && pz_refit_potentials(&ps->potentials);
}

static void *open_search(solve_context *ctx, pz_arena *arena, const search_direction *sd,
                         int variant) {
    (void)variant;
    potential_search *ps = new_search(ctx, arena);
    bool is_open =
        ps && pz_move_potentials_open(&ps->potentials, arena, sd, &ps->search.children.symmetries);
    return is_open ? ps : NULL;
}

static slice_end prepare(void *self) {
    potential_search *ps = self;
    solve_context *ctx = ps->search.ctx;
    int64_t until = pz_work_done(ctx->budget) + PREPARING_WORK;
    bool goes_on = pz_fit_potentials(&ps->potentials, until);
    pz_offer_bound(&ctx->best, ps->potentials.at_start);
    if (goes_on && !ps->potentials.is_fitted) {
        ps->is_slow_to_fit = true;
        return SLICE_USED;
    }
    int trials = ps->is_slow_to_fit ? 0 : TRIALS;
    for (int trial = 0; goes_on && trial < trials && pz_work_done(ctx->budget) < until; trial++) {
        goes_on = make_trial(ps);
    }
    return goes_on && start(ps) ? ENGINE_READY : ENGINE_ENDED;
}

static void *join_search(solve_context *ctx, pz_arena *arena, const void *opened) {
    const potential_search *first = opened;
    potential_search *ps = new_search(ctx, arena);
    if (ps) {
        ps->search.worker = pz_layered_join(first->search.worker.search, arena, &ctx->best);
        ps->potentials = first->potentials;
    }
    return ps;
}

const engine pz_potential_search = {.open = open_search,
                                    .run = pz_layered_run,
                                    .close = pz_two_sided_close,
                                    .join = join_search,
                                    .prepare = prepare,
                                    .opening_work = pz_move_potentials_work};
