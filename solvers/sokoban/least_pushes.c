/* The fewest pushes: A* over single pushes or pulls.
 *
 * A push is queued on a cheap estimate, from the prices of its parent's matching. Only when it comes
 * up is it played, tested and matched; if the true estimate is higher, it waits again. */
#include "sokoban/bound.h"
#include "sokoban/corral.h"
#include "sokoban/engines.h"
#include "sokoban/freeze.h"
#include "sokoban/layers.h"

typedef struct {
    uint32_t parent;
    unsigned pushes : 30, expanded : 1, dead : 1;
} node;

typedef struct {
    task *task;
    const way *way;
    bound bound;
    pz_state_table states;
    layers open;
} search;

static node *node_of(const search *s, uint32_t id) {
    return state_data(&s->states, id);
}

static pending entry_for(uint32_t state, int box, int direction, int left) {
    return (pending){state, (unsigned)box & UINT16_MAX, (unsigned)direction & 7, (unsigned)min_int(left, MAX_RANK) & MAX_RANK};
}

/* The bound changes by an odd number with every push, as on a chessboard. */
static bool queue_pushes(search *s, uint32_t id, position *p, int left) {
    const way *w = s->way;
    int pushes = node_of(s, id)->pushes + 1;
    CELL_SET(to_try, w->board);
    SET_EACH(w->board, to_try, p->boxes[tile])
    if (!w->pulls && s->task->parts & USE_PI_CORRALS) {
        pz_boxes_to_try(w, p, true, to_try);
    }
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        FOR_EACH_CELL(box, w->board, to_try[tile] ? to_try[tile] & within_reach(w, p->boxes, p->region, tile, direction) : 0) {
            int change = bound_change(&s->bound, box, direction);
            int after = max_int(left + (change | 1), 0);
            if (change < NO_MATCHING / 4 && pushes + after < s->task->cost &&
                !layers_add(&s->open, pushes + after, entry_for(id, box, direction, after))) {
                return false;
            }
        }
    }
    return true;
}

static bool examine(search *s, uint32_t id, position *p) {
    node *n = node_of(s, id);
    int left = pz_bound_of(&s->bound, p);
    if (left == NO_MATCHING) {
        n->dead = true;
        return pz_spend(s->task->budget, 1);
    }
    if (n->pushes + left > s->open.estimate) {
        return n->pushes + left >= s->task->cost || layers_add(&s->open, n->pushes + left, entry_for(id, 0, NO_PUSH, left));
    }
    n->expanded = true;
    s->task->budget->progress.expanded++;
    if (left == 0 && is_finished(s->way, p)) {
        return pz_offer_state(s->task, s->way, &s->states, id);
    }
    pz_count_steps(s->task->budget, 24 * (size_t)s->way->board->box_count);
    return queue_pushes(s, id, p, left);
}

/* Goes on with a position that is new, or has now been reached with fewer pushes. */
static bool reach(search *s, const uint64_t *key, position *p, uint32_t parent, int pushes) {
    uint32_t hash = state_hash(&s->states, key);
    uint32_t id = state_find(&s->states, key, hash);
    if (id != NO_STATE && (node_of(s, id)->dead || node_of(s, id)->pushes <= pushes)) {
        return true;
    }
    id = id == NO_STATE ? pz_state_table_add(&s->states, key, hash) : id;
    if (id == NO_STATE) {
        return false;
    }
    *node_of(s, id) = (node){.parent = parent, .pushes = (unsigned)pushes & (UINT32_MAX >> 2)};
    return examine(s, id, p);
}

static bool take_up(search *s, pending entry) {
    const way *w = s->way;
    POSITION(p, w->board);
    unpack_key(w, state_key(&s->states, entry.state), &p);
    if (entry.direction == NO_PUSH) {
        pz_flood(w->board, p.open, p.player, p.region);
        return node_of(s, entry.state)->expanded || examine(s, entry.state, &p);
    }
    int to = w->board->next[entry.box][entry.direction];
    move_box(&p, entry.box, to);
    if (s->task->parts & USE_FREEZE && freezes_dead(w, p.boxes, to)) {
        return true;
    }
    settle_player(w->board, &p, player_after(w, entry.box, entry.direction));
    uint64_t key[w->key_words];
    copy_key_moving(w, key, state_key(&s->states, entry.state), entry.box, to, p.player);
    return reach(s, key, &p, entry.state, node_of(s, entry.state)->pushes + 1);
}

static turn_end run(void *self, int64_t until) {
    search *s = self;
    task *t = s->task;
    while (turn_goes_on(t, until)) {
        if (s->open.count == 0) {
            raise_bound(t, NO_SOLUTION);
            return RETIRED;
        }
        pending entry;
        if (!layers_take(&s->open, &entry)) {
            return RETIRED;
        }
        raise_bound(t, s->open.estimate);
        if (!pz_spend(t->budget, 24 + 8 * (size_t)s->way->board->tiles) || !take_up(s, entry)) {
            return RETIRED;
        }
    }
    return TURN_OVER;
}

static bool add_start(void *self, position *start) {
    search *s = self;
    uint64_t key[s->states.key_words];
    pack_key(s->way, start->boxes, start->player, key);
    return reach(s, key, start, NO_STATE, 0);
}

static void *open_search(task *t, pz_arena *arena, const way *w) {
    search *s = PZ_NEW(arena, search, 1);
    if (!s) {
        return NULL;
    }
    *s = (search){.task = t, .way = w, .open = {.arena = arena}};
    bool ready = pz_bound_open(&s->bound, t, arena, w, NULL) &&
                 pz_state_table_init(&s->states, arena, w->key_words, sizeof(node)) && pz_each_start(w, add_start, s);
    return ready ? s : NULL;
}

const engine pz_least_pushes = {open_search, run};
