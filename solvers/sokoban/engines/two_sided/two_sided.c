/* Starts a two-sided search, and traces its solutions. */
#include "sokoban/engines/two_sided/two_sided.h"

#include "sokoban/engines/trace.h"

/* Appends the pushes from a state to a side's start, for the image of the state under `view`. */
static bool trace_side(two_sided *s, int which, uint32_t id, symmetry view, push_list *pushes) {
    const search_direction *sd = direction_of_side(s, which);
    const symmetry_group *group = &s->children.symmetries;
    uint64_t key[sd->key_words];
    uint64_t parent_key[sd->key_words];
    for (path last; (last = path_to(&s->worker, id, which)).parent != NO_STATE; id = last.parent) {
        pz_image_of_key(group, sd, view, state_key(&s->worker.states, id), key);
        view = composed(last.note, view);
        pz_image_of_key(group, sd, view, state_key(&s->worker.states, last.parent), parent_key);
        if (!pz_trace_move(s->ctx, sd, parent_key, key, pushes)) {
            return false;
        }
    }
    return true;
}

static bool offer(layer_worker *w, uint32_t id) {
    two_sided *s = (two_sided *)w;
    symmetry from_start = IDENTITY;
    for (uint32_t at = id; at != NO_STATE; at = path_to(w, at, FORWARD).parent) {
        from_start = composed(path_to(w, at, FORWARD).note, from_start);
    }
    push_list pushes = {0};
    bool is_traced = trace_side(s, FORWARD, id, inverse_of(from_start), &pushes);
    PZ_REVERSE(&pushes);
    if (is_traced && trace_side(s, BACKWARD, id, inverse_of(from_start), &pushes)) {
        return pz_offer_pushes(s->ctx, &pushes);
    }
    pz_release(s->ctx->arena, pushes.items);
    return false;
}

/* A start is listed as a child of itself, in which a box moves to where it is. */
static bool add_start(two_sided *s, const two_sided_hooks *hooks, position *p, int rank) {
    const search_direction *sd = &s->ctx->prepared->forward;
    uint64_t key[sd->key_words];
    pack_key(sd, p->boxes, p->player, key);
    set_parent(&s->children, key);
    int box = first_cell(s->board, p->boxes);
    s->children.items[0] = (child){.box = box, .to = box, .player = p->player};
    s->children.count = 1;
    hooks->make_keys(&s->children, p);
    s->parent = NO_STATE;
    arrival a = look_up(s, 0, (counts){0, 0});
    return layer_reach(&s->worker, &a, rank);
}

static bool add_starts(two_sided *s, const two_sided_hooks *hooks, int side) {
    const search_direction *sd = direction_of_side(s, side);
    DECLARE_POSITION(p, s->board);
    DECLARE_CELL_SET(cells, s->board);
    place_boxes(s->board, &p, sd->sources);
    hooks->find_starts(sd, &p, cells);
    int first_rank = NO_RANK;
    FOR_EACH_CELL (cell, s->board, cells) {
        p.player = cell;
        first_rank = min_int(first_rank, hooks->rank_of_start(s, side, &p));
    }
    if (!pz_begin_starts(&s->worker, side, first_rank, (size_t)set_size(s->board, cells))) {
        return false;
    }
    FOR_EACH_CELL (cell, s->board, cells) {
        p.player = cell;
        int rank = hooks->rank_of_start(s, side, &p);
        if (rank != NO_RANK && !add_start(s, hooks, &p, rank)) {
            return false;
        }
    }
    return pz_end_starts(&s->worker);
}

bool pz_two_sided_open(two_sided *s, solve_context *ctx, pz_arena *arena) {
    *s = (two_sided){.ctx = ctx,
                     .board = &ctx->prepared->board,
                     .pushes_first = pz_objective_counts_pushes(ctx->objective)};
    return child_list_open(&s->children, ctx, arena, &s->worker.states);
}

bool pz_two_sided_start(two_sided *s, pz_arena *arena, const two_sided_hooks *hooks) {
    solve_context *ctx = s->ctx;
    layered_puzzle puzzle = {.key_words = ctx->prepared->forward.key_words,
                             .breaks_ties = hooks->breaks_ties,
                             .cost_step = hooks->cost_step,
                             .expands = {ctx->parts & USE_FORWARD, ctx->parts & USE_BACKWARD},
                             .expand = hooks->expand,
                             .offer = offer};
    bool has_started = pz_layered_open(&s->worker, arena, &ctx->best, &puzzle) &&
                       add_starts(s, hooks, FORWARD) && add_starts(s, hooks, BACKWARD);
    if (!has_started) {
        pz_two_sided_close(s);
    }
    return has_started;
}

/* The cell of the box that was pushed last, by this path to the position. */
static int last_pushed(const two_sided *s, path last, const position *p) {
    const search_direction *sd = &s->ctx->prepared->forward;
    uint64_t key[sd->key_words];
    pz_image_of_key(&s->children.symmetries, sd, last.note,
                    state_key(&s->worker.states, last.parent), key);
    DECLARE_POSITION(before, s->board);
    unpack_key(sd, key, &before);
    set_difference(s->board, before.boxes, p->boxes, before.boxes);
    return first_cell(s->board, before.boxes);
}

bool pz_is_parent_corralled(two_sided *s, const position *p) {
    solve_context *ctx = s->ctx;
    path last = path_to(&s->worker, s->parent, FORWARD);
    if (s->worker.side != FORWARD || last.parent == NO_STATE) {
        return false;
    }
    return is_corral_deadlock(ctx, &ctx->prepared->forward, p, last_pushed(s, last, p));
}

void pz_two_sided_close(void *self) {
    pz_layered_close(self);
}
