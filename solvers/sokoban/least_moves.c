/* The fewest moves: A* in which a step is a walk and one push or pull.
 *
 * The player's very cell is part of a state, and nothing may be pruned but dead positions: the order
 * of the pushes is just what decides the walking. */
#include "core/bucket_queue.h"
#include "sokoban/bound.h"
#include "sokoban/engines.h"
#include "sokoban/freeze.h"

typedef struct {
    lineage lineage;
    uint32_t moves : 31, closed : 1;
} node;

/* Children are listed first and looked up afterwards, so that their cache misses overlap. */
typedef struct {
    int box, direction, moves;
    uint32_t hash;
} child;

typedef struct {
    task *task;
    pz_arena *arena;
    const way *way;
    const int *height;
    int last_height; /* of the cell where the player ends */
    bound bound;
    pz_state_table states;
    pz_bucket_queue open;
    child *children;
    uint64_t *child_keys;
    int child_count;
} search;

static node *node_of(const search *s, uint32_t id) {
    return state_data(&s->states, id);
}

static int climb_from(const search *s, int player) {
    return s->height ? s->last_height - s->height[player] : 0;
}

static void add_child(search *s, const uint64_t *key, position *p, child c) {
    const way *w = s->way;
    int to = w->board->next[c.box][c.direction];
    move_box(p, c.box, to);
    bool dead = s->task->parts & USE_FREEZE && freezes_dead(w, p->boxes, to);
    move_box(p, to, c.box);
    if (dead) {
        return;
    }
    uint64_t *own = s->child_keys + (size_t)s->child_count * s->states.key_words;
    for (size_t word = 0; word < s->states.key_words; word++) {
        own[word] = key[word];
    }
    key_flip(w, own, c.box);
    key_flip(w, own, to);
    key_set_player(w, own, player_after(w, c.box, c.direction));
    c.hash = state_hash(&s->states, own);
    state_prefetch(&s->states, c.hash);
    s->children[s->child_count++] = c;
}

/* The next ring of a walk. False when it is empty. */
static inline bool step_out(const board *b, uint64_t *ring, uint64_t *unvisited) {
    if (b->tiles == 1) {
        unvisited[0] ^= ring[0] = touching_in_tile(ring[0]) & unvisited[0];
        return ring[0] != 0;
    }
    CELL_SET(next, b);
    uint64_t any = 0;
    for (int tile = 0; tile < b->tiles; tile++) {
        any |= next[tile] = touching(b, ring, tile) & unvisited[tile];
    }
    SET_EACH(b, unvisited, unvisited[tile] ^ (ring[tile] = next[tile]))
    return any != 0;
}

/* Walks outward a ring at a time, until it has come to every place where a box can be moved from. */
static bool list_children(search *s, const uint64_t *key, position *p, int moves) {
    const way *w = s->way;
    const board *b = w->board;
    uint64_t roomy[DIRECTIONS][set_words(b)];
    CELL_SET(stands, b);
    CELL_SET(ring, b);
    CELL_SET(unvisited, b);
    SET_EACH(b, stands, ring[tile] = 0)
#pragma GCC unroll 4
    for (int side = 0; side < DIRECTIONS; side++) {
        roomy[side][b->tiles] = 0;
        SET_EACH(b, roomy[side], with_room(w, p->boxes, tile, w->pulls ? side : opposite(side)))
        SET_EACH(b, stands, stands[tile] | steps_into(b, roomy[side], tile, opposite(side), 1))
    }
    set_add(ring, p->player);
    SET_EACH(b, unvisited, p->open[tile] & ~ring[tile])
    s->child_count = 0;
    do {
        moves++;
        FOR_EACH_CELL(cell, b, ring[tile] & stands[tile]) {
            for (int side = 0; side < DIRECTIONS; side++) {
                int box = b->next[cell][opposite(side)];
                if (has(roomy[side], box)) {
                    add_child(s, key, p, (child){box, w->pulls ? side : opposite(side), moves, 0});
                }
            }
        }
        if (!pz_spend(s->task->budget, 3 * (size_t)b->tiles)) {
            return false;
        }
    } while (sets_meet(b, unvisited, stands) && step_out(b, ring, unvisited));
    return true;
}

/* A new state is entered in the table; one that is there already must have been reached dearer. */
static bool enqueue(search *s, uint32_t id, const uint64_t *key, uint32_t hash, node n, int estimate) {
    if (estimate >= s->task->cost) {
        return true;
    }
    id = id == NO_STATE ? pz_state_table_add(&s->states, key, hash) : id;
    if (id == NO_STATE) {
        return false;
    }
    *node_of(s, id) = n;
    return bucket_queue_push(s->arena, &s->open, (size_t)estimate, id);
}

static bool queue_children(search *s, uint32_t parent, int matched) {
    int least = (int)s->open.lowest;
    for (int i = 0; i < s->child_count; i++) {
        child c = s->children[i];
        const uint64_t *key = s->child_keys + (size_t)i * s->states.key_words;
        uint32_t id = state_find(&s->states, key, c.hash);
        if (id != NO_STATE && node_of(s, id)->moves <= c.moves) {
            continue;
        }
        int change = bound_change(&s->bound, c.box, c.direction);
        int left = matched + change + climb_from(s, player_after(s->way, c.box, c.direction));
        node n = {.lineage = {parent}, .moves = (uint32_t)c.moves & INT32_MAX};
        if (change < NO_MATCHING / 4 && !enqueue(s, id, key, c.hash, n, max_int(c.moves + max_int(left, 0), least))) {
            return false;
        }
    }
    return pz_spend(s->task->budget, (size_t)s->child_count * (16 + (size_t)s->way->board->box_count));
}

/* After the last pull the player has yet to walk to his start, so a backward search goes on until
 * no other state could do better. */
static bool offer_if_finished(search *s, uint32_t id, position *p) {
    if (!set_within(s->way->board, p->boxes, s->way->targets)) {
        return true;
    }
    pz_flood(s->way->board, p->open, p->player, p->region);
    return !is_finished(s->way, p) || pz_offer_state(s->task, s->way, &s->states, id);
}

static bool take_up(search *s, uint32_t id) {
    node *n = node_of(s, id);
    if (n->closed) {
        return true;
    }
    POSITION(p, s->way->board);
    unpack_key(s->way, state_key(&s->states, id), &p);
    int matched = pz_bound_of(&s->bound, &p);
    if (matched == NO_MATCHING) {
        *n = (node){.closed = true};
        return pz_spend(s->task->budget, 1);
    }
    int estimate = n->moves + matched + climb_from(s, p.player);
    if (estimate > (int)s->open.lowest) {
        return enqueue(s, id, NULL, 0, *n, estimate);
    }
    n->closed = true;
    s->task->budget->progress.expanded++;
    return offer_if_finished(s, id, &p) && list_children(s, state_key(&s->states, id), &p, n->moves) &&
           queue_children(s, id, matched);
}

static turn_end run(void *self, int64_t until) {
    search *s = self;
    task *t = s->task;
    while (turn_goes_on(t, until)) {
        if (s->open.count == 0) {
            raise_bound(t, NO_SOLUTION);
            return RETIRED;
        }
        uint32_t id = bucket_queue_pop(s->arena, &s->open);
        raise_bound(t, (int)s->open.lowest);
        if (!pz_spend(t->budget, 16 + 4 * (size_t)s->way->board->box_count) || !take_up(s, id)) {
            return RETIRED;
        }
    }
    return TURN_OVER;
}

static bool add_start(search *s, int player) {
    uint64_t key[s->states.key_words];
    pack_key(s->way, s->way->sources, player, key);
    return enqueue(s, NO_STATE, key, state_hash(&s->states, key), (node){.lineage = {NO_STATE}}, 0);
}

/* A solution ends with a push, so pulls start beside a box. */
static bool add_starts(search *s) {
    const way *w = s->way;
    const board *b = w->board;
    if (!w->pulls) {
        return add_start(s, b->player);
    }
    FOR_EACH_CELL(cell, b, touching(b, w->sources, tile) & b->floor[tile] & ~w->sources[tile]) {
        if (!add_start(s, cell)) {
            return false;
        }
    }
    return true;
}

/* Height is the distance from the nearest target, so the bound charges for each walk back out to
 * fetch a box. The last push leaves the player next to a goal. */
static bool measure_heights(search *s) {
    const way *w = s->way;
    if (!(s->task->parts & USE_WALK_BOUND)) {
        return true;
    }
    s->height = pz_steps_from(s->arena, w->board, w->targets);
    s->last_height = s->height && w->pulls ? s->height[w->board->player] : 1;
    return s->height != NULL;
}

static void *open_search(task *t, pz_arena *arena, const way *w) {
    size_t most_children = DIRECTIONS * (size_t)w->board->box_count;
    search *s = PZ_NEW(arena, search, 1);
    if (!s) {
        return NULL;
    }
    *s = (search){.task = t,
                  .arena = arena,
                  .way = w,
                  .children = PZ_NEW(arena, child, most_children),
                  .child_keys = PZ_NEW(arena, uint64_t, most_children * key_words(w))};
    bool ready = s->children && s->child_keys && measure_heights(s) && pz_bound_open(&s->bound, t, arena, w, s->height) &&
                 pz_state_table_init(&s->states, arena, key_words(w), sizeof(node)) && add_starts(s);
    return ready ? s : NULL;
}

const engine pz_least_moves = {open_search, run};
