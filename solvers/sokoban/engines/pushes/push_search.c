/* The shared A* loop over single pushes or pulls. */
#include "sokoban/engines/pushes/push_search.h"

#include "sokoban/deadlocks/freeze.h"

bool pz_push_search_open(push_search *s, const push_hooks *hooks, solve_context *ctx,
                         pz_arena *arena, const search_direction *sd) {
    *s = (push_search){
        .hooks = hooks, .ctx = ctx, .search_dir = sd, .open = {.arena = arena}, .moved = NO_CELL};

    return pz_state_table_init(&s->states, arena, sd->key_words, hooks->node_size);
}

bool pz_enter_key(push_search *s, const uint64_t *key, uint32_t parent, int cost, uint32_t *id) {
    uint32_t hash = state_hash(&s->states, key);
    *id = state_find(&s->states, key, hash);
    if (*id == NO_STATE) {
        *id = pz_state_table_add(&s->states, key, hash);
        if (*id == NO_STATE) {
            return false;
        }
    } else if (node_of(s, *id)->dead || node_of(s, *id)->cost <= cost) {
        *id = NO_STATE;
        return true;
    }
    *node_of(s, *id) = (push_node){.parent = parent, .cost = cost & (INT32_MAX >> 2)};
    return true;
}

bool pz_enter_position(push_search *s, const position *p, uint32_t parent, int cost, uint32_t *id) {
    uint64_t key[s->search_dir->key_words];
    pack_key(s->search_dir, p->boxes, p->player, key);
    return pz_enter_key(s, key, parent, cost, id);
}

static bool meets(push_search *s, uint32_t id) {
    return s->hooks->meets && s->ctx->objective == PZ_OBJECTIVE_ANY &&
           pz_meet(s->ctx, s->search_dir, &s->states, id);
}

/* Examines a position that has just been entered. NO_STATE stands for one that was passed over. */
static inline bool examine_entered(push_search *s, uint32_t id, position *p) {
    return id == NO_STATE || (!meets(s, id) && s->hooks->examine(s, id, p));
}

bool pz_enter_start(void *self, position *start) {
    uint32_t id = NO_STATE;
    return pz_enter_position(self, start, NO_STATE, 0, &id) && examine_entered(self, id, start);
}

static bool process_entry(push_search *s, queued_push entry) {
    const search_direction *sd = s->search_dir;
    DECLARE_POSITION(p, sd->board);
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
    int cost = node_of(s, entry.state)->cost;
    uint64_t key[sd->key_words];
    if (s->hooks->after_push) {
        cost += s->hooks->after_push(s, &p, entry.box, entry.direction);
        pack_key(sd, p.boxes, p.player, key);
    } else {
        cost += s->hooks->never_reopens ? 0 : 1;
        copy_key_moving(sd, key, state_key(&s->states, entry.state), entry.box, to, p.player);
    }
    uint32_t id = NO_STATE;
    return pz_enter_key(s, key, entry.state, cost, &id) && examine_entered(s, id, &p);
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
        if (s->open.estimate >= best_pushes(ctx) || !process_entry(s, entry) ||
            !pz_spend(ctx->budget, 48 + 12 * (size_t)s->search_dir->board->tiles)) {
            return ENGINE_ENDED;
        }
    }
    return SLICE_USED;
}
