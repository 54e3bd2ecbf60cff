/* The shared A* loop over single pushes or pulls. */
#include "sokoban/pushes/push_search.h"

#include "sokoban/freeze.h"

bool pz_push_search_open(push_search *s, const push_hooks *hooks, solve_context *ctx,
                         pz_arena *arena, const search_direction *sd) {
    *s = (push_search){
        .hooks = hooks, .ctx = ctx, .search_dir = sd, .open = {.arena = arena}, .moved = NO_CELL};

    return pz_state_table_init(&s->states, arena, sd->key_words, hooks->node_size);
}

bool pz_enter_position(push_search *s, const position *p, uint32_t parent, int cost, uint32_t *id) {
    uint64_t key[s->search_dir->key_words];
    pack_key(s->search_dir, p->boxes, p->player, key);
    uint32_t fresh = s->states.count;
    if ((*id = pz_state_table_enter(&s->states, key)) == NO_STATE) {
        return false;
    }
    if (*id != fresh && (node_of(s, *id)->dead || node_of(s, *id)->cost <= cost)) {
        *id = NO_STATE;
        return true;
    }
    memset(node_of(s, *id), 0, s->hooks->node_size);
    *node_of(s, *id) = (push_node){.parent = parent, .cost = cost & (INT32_MAX >> 2)};
    return true;
}

static bool meets(push_search *s, uint32_t id) {
    return s->hooks->meets && s->ctx->objective == PZ_OBJECTIVE_ANY &&
           pz_meet(s->ctx, s->search_dir, &s->states, id);
}

static bool enter_and_examine(push_search *s, position *p, uint32_t parent, int cost) {
    uint32_t id = NO_STATE;
    return pz_enter_position(s, p, parent, cost, &id) &&
           (id == NO_STATE || (!meets(s, id) && s->hooks->examine(s, id, p)));
}

bool pz_enter_start(void *self, position *start) {
    return enter_and_examine(self, start, NO_STATE, 0);
}

static bool process_entry(push_search *s, queued_push entry) {
    const search_direction *sd = s->search_dir;
    uint64_t p_words[position_words(sd->board)];
    position p = position_in(sd->board, p_words);
    unpack_key(sd, state_key(&s->states, entry.state), &p);
    if (entry.direction == NO_PUSH) {
        s->moved = NO_CELL;
        pz_flood(sd->board, p.open, p.player, p.region);
        return node_of(s, entry.state)->expanded || s->hooks->examine(s, entry.state, &p);
    }
    int to = sd->board->next[entry.box][entry.direction];
    move_box(&p, entry.box, to);
    s->moved = to;
    if (s->ctx->parts & USE_FREEZE && is_freeze_deadlock(sd, p.boxes, to)) {
        return true;
    }
    normalise_player(sd->board, &p, player_after(sd, entry.box, entry.direction));
    if (s->hooks->checks_corrals && is_corral_deadlock(s->ctx, sd, &p, to)) {
        return true;
    }
    int step = s->hooks->after_push ? s->hooks->after_push(s, &p, entry.box, entry.direction) : 1;
    return enter_and_examine(s, &p, entry.state, node_of(s, entry.state)->cost + step);
}

slice_end pz_push_search_run(void *self, int64_t until) {
    push_search *s = self;
    solve_context *ctx = s->ctx;
    while (slice_continues(ctx, until)) {
        if (s->open.count == 0) {
            raise_push_bound(ctx, s->hooks->proves ? NO_SOLUTION : 0);
            return ENGINE_ENDED;
        }
        queued_push entry;
        if (!push_queue_take(&s->open, &entry)) {
            return ENGINE_ENDED;
        }
        raise_push_bound(ctx, s->hooks->proves ? s->open.estimate : 0);
        if (s->open.estimate >= ctx->fewest_pushes || !process_entry(s, entry) ||
            !pz_spend(ctx->budget, 48 + 12 * (size_t)s->search_dir->board->tiles)) {
            return ENGINE_ENDED;
        }
    }
    return SLICE_USED;
}
