#include "sokoban/pushes/push_search.h"

#include "sokoban/freeze.h"

bool pz_push_search_open(push_search *s, const push_hooks *hooks, task *t, pz_arena *arena,
                         const way *w) {
    *s = (push_search){.hooks = hooks, .task = t, .way = w, .open = {.arena = arena}};
    if (hooks->meets) {
        pz_show_states(t, arena, w, &s->states);
    }
    return pz_state_table_init(&s->states, arena, w->key_words, hooks->node_size);
}

bool pz_enter_position(push_search *s, const position *p, uint32_t parent, int cost, uint32_t *id) {
    uint64_t key[s->way->key_words];
    pack_key(s->way, p->boxes, p->player, key);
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
    return s->hooks->meets && s->task->objective == PZ_OBJECTIVE_ANY &&
           pz_meet(s->task, s->way, &s->states, id);
}

static bool enter_and_examine(push_search *s, position *p, uint32_t parent, int cost) {
    uint32_t id = NO_STATE;
    return pz_enter_position(s, p, parent, cost, &id) &&
           (id == NO_STATE || (!meets(s, id) && s->hooks->examine(s, id, p)));
}

bool pz_enter_start(void *self, position *start) {
    return enter_and_examine(self, start, NO_STATE, 0);
}

static bool take_up(push_search *s, pending entry) {
    const way *w = s->way;
    POSITION(p, w->board);
    unpack_key(w, state_key(&s->states, entry.state), &p);
    if (entry.direction == NO_PUSH) {
        pz_flood(w->board, p.open, p.player, p.region);
        return node_of(s, entry.state)->expanded || s->hooks->examine(s, entry.state, &p);
    }
    int to = w->board->next[entry.box][entry.direction];
    move_box(&p, entry.box, to);
    if (s->task->parts & USE_FREEZE && freezes_dead(w, p.boxes, to)) {
        return true;
    }
    settle_player(w->board, &p, player_after(w, entry.box, entry.direction));
    if (s->hooks->seeks_corrals && is_corral_dead(s->task, w, &p, to)) {
        return true;
    }
    int step = s->hooks->after_push ? s->hooks->after_push(s, &p, entry.box, entry.direction) : 1;
    return enter_and_examine(s, &p, entry.state, node_of(s, entry.state)->cost + step);
}

turn_end pz_push_search_run(void *self, int64_t until) {
    push_search *s = self;
    task *t = s->task;
    while (turn_goes_on(t, until)) {
        if (s->open.count == 0) {
            raise_push_bound(t, s->hooks->proves ? NO_SOLUTION : 0);
            return RETIRED;
        }
        pending entry;
        if (!layers_take(&s->open, &entry)) {
            return RETIRED;
        }
        raise_push_bound(t, s->hooks->proves ? s->open.estimate : 0);
        if (s->open.estimate >= t->fewest_pushes || !take_up(s, entry) ||
            !pz_spend(t->budget, 48 + 12 * (size_t)s->way->board->tiles)) {
            return RETIRED;
        }
    }
    return TURN_OVER;
}
