/* The move-optimal engine: bidirectional heuristic search with balanced potentials (Ikeda and
 * others, "A fast algorithm for finding better routes by AI search techniques", 1994).
 *
 * A state is the boxes and the player's exact cell just after a push. Forward, a step is a walk
 * and a push; backward it is a pull and a walk. Only dead positions are pruned, since the order
 * of the pushes decides the walking.
 *
 * Each side has a consistent lower bound on the moves to its far end. A state's *rank* is twice
 * its moves from that side's start, plus that side's bound, minus the other side's bound. Taking
 * states in order of rank is Dijkstra's algorithm on reweighted steps. So the lowest open ranks
 * of the two sides add up to at most twice the cost of any solution not yet found, which is the
 * proof. */
#include "core/bucket_queue.h"
#include "sokoban/engines.h"
#include "sokoban/freeze.h"
#include "sokoban/min_cost_matching.h"
#include "sokoban/walk_distances.h"

enum { FORWARD, BACKWARD, SIDES, UNREACHED = INT32_MAX };

typedef struct {
    uint32_t parent[SIDES];
    struct {
        uint32_t moves : 31, closed : 1;
    } by[SIDES];
} node;

typedef struct {
    const search_direction *search_dir;
    const int *height; /* see push_distances.h */
    int last_height;   /* of the cell where the player ends */
    distances distances;
    matching matching;
    int matched; /* the cost of the current position's matching */
    pz_bucket_queue open;
    int first_rank; /* the rank that has priority 0 in the queue */
} side;

/* Children are listed first and looked up afterwards, so that their cache misses overlap. */
typedef struct {
    int box, direction; /* of a push */
    int player, moves;
    uint32_t hash;
} child;

typedef struct {
    solve_context *ctx;
    pz_arena *arena;
    const board *board;
    side sides[SIDES];
    int working; /* the side being expanded, until its lowest rank rises */
    pz_state_table states;
    visit *visits;
    child *children;
    uint64_t *child_keys;
    int child_count;
} search;

static node *node_of(const search *s, uint32_t id) {
    return state_data(&s->states, id);
}

static int moves_left(const side *d, int matched, int player) {
    return matched + (d->height ? d->last_height - d->height[player] : 0);
}

/* Matches the position for both sides. False if it is dead, or the budget has expired. */
static bool match_both(search *s, const position *p, int first) {
    for (int i = 0; i < SIDES; i++) {
        side *d = &s->sides[first ^ i];
        d->matched = pz_match(&d->matching, &d->distances, p->boxes, p->player);
        if (d->matched == NO_MATCHING) {
            return false;
        }
    }
    return true;
}

static int rank_of(const search *s, int which, int moves, int player) {
    const side *own = &s->sides[which];
    const side *other = &s->sides[!which];
    return 2 * moves + moves_left(own, own->matched, player) -
           moves_left(other, other->matched, player);
}

static bool join(search *s, uint32_t id) {
    push_list pushes = {0};
    return pz_trace_pushes(s->ctx, s->sides[FORWARD].search_dir, &s->states, id, FORWARD,
                           &pushes) &&
           pz_trace_pushes(s->ctx, s->sides[BACKWARD].search_dir, &s->states, id, BACKWARD,
                           &pushes) &&
           pz_offer_pushes(s->ctx, &pushes);
}

static bool enqueue(search *s, int which, uint32_t id, int rank) {
    side *d = &s->sides[which];
    size_t priority = (size_t)max_int(rank - d->first_rank, (int)d->open.lowest);
    return bucket_queue_push(s->arena, &d->open, priority, id);
}

/* Records a cheaper path to a state, which is first added if `id` is NO_STATE. */
static bool reach(search *s, int which, uint32_t id, const uint64_t *key, const child *c,
                  uint32_t parent, int rank) {
    if (id == NO_STATE) {
        if ((id = pz_state_table_add(&s->states, key, c->hash)) == NO_STATE) {
            return false;
        }
        *node_of(s, id) = (node){.by = {{.moves = UNREACHED}, {.moves = UNREACHED}}};
    }
    node *n = node_of(s, id);
    n->parent[which] = parent;
    n->by[which].moves = (uint32_t)c->moves & INT32_MAX;
    bool meets = n->by[!which].moves < s->ctx->cost - c->moves;
    return enqueue(s, which, id, rank) && (!meets || join(s, id));
}

static uint64_t *child_key(const search *s, int index) {
    return s->child_keys + (size_t)index * s->states.key_words;
}

/* `key` is that of the parent, and the box goes from `c.box` to `to`. */
static inline void list_child(search *s, const uint64_t *key, child c, int to) {
    const search_direction *sd = s->sides[FORWARD].search_dir;
    uint64_t *own = child_key(s, s->child_count);
    copy_key_moving(sd, own, key, c.box, to, c.player);
    c.hash = state_hash(&s->states, own);
    state_prefetch(&s->states, c.hash);
    s->children[s->child_count++] = c;
}

static inline bool causes_deadlock(const search *s, const search_direction *sd, position *p,
                                   int box, int to) {
    move_box(p, box, to);
    bool dead = s->ctx->parts & USE_FREEZE && is_freeze_deadlock(sd, p->boxes, to);
    move_box(p, to, box);
    return dead;
}

/* Finds the cells from which a box could be moved, whether or not the player can reach them. */
static inline void find_push_cells(const search_direction *sd, const position *p,
                                   uint64_t *push_cells) {
    const board *b = sd->board;
    DECLARE_CELL_SET(movable, b);
    set_clear(b, push_cells);
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        for (int tile = 0; tile < b->tiles; tile++) {
            movable[tile] = boxes_with_room(sd, p->boxes, tile, direction);
        }
        for (int tile = 0; tile < b->tiles; tile++) {
            push_cells[tile] =
                push_cells[tile] |
                steps_into(b, movable, tile, sd->pulls ? opposite(direction) : direction, 1);
        }
    }
}

static void list_pushes(search *s, const uint64_t *key, position *p, int moves) {
    const search_direction *sd = s->sides[FORWARD].search_dir;
    const board *b = s->board;
    DECLARE_CELL_SET(push_cells, b);
    find_push_cells(sd, p, push_cells);
    int count = walk_distances_to(b, s->ctx->budget, p, push_cells, s->visits);
    s->child_count = 0;
    for (const visit *v = s->visits; v < s->visits + count; v++) {
        for (unsigned beside = sides_in(b, p->boxes, v->cell); beside; beside &= beside - 1) {
            int direction = __builtin_ctz(beside);
            int box = b->next[v->cell][direction];
            int to = b->next[box][direction];
            if (has(sd->movable[direction], box) && has(p->open, to) &&
                !causes_deadlock(s, sd, p, box, to)) {
                list_child(s, key, (child){box, direction, box, moves + v->steps + 1, 0}, to);
            }
        }
    }
}

static inline bool is_no_better(const search *s, int which, uint32_t id, const child *c) {
    return id != NO_STATE && node_of(s, id)->by[which].moves <= c->moves;
}

/* A child is ranked without being matched: its forward bound is at least what the potentials
 * give, and its backward bound at most what the parent's assignment would cost. */
static bool expand_forward(search *s, uint32_t parent, position *p) {
    const side *ahead = &s->sides[FORWARD];
    const side *behind = &s->sides[BACKWARD];
    list_pushes(s, state_key(&s->states, parent), p, node_of(s, parent)->by[FORWARD].moves);
    for (int i = 0; i < s->child_count; i++) {
        const child *c = &s->children[i];
        uint32_t id = state_find(&s->states, child_key(s, i), c->hash);
        if (is_no_better(s, FORWARD, id, c)) {
            continue;
        }
        int to = s->board->next[c->box][c->direction];
        int change =
            least_change(&ahead->matching, c->box,
                         row_after(&ahead->distances, ahead->search_dir, to, c->direction));
        int left = moves_left(ahead, ahead->matched + change, c->player);
        int back = most_change(&behind->matching, c->box,
                               row_after(&behind->distances, ahead->search_dir, to, c->direction));
        int rank = 2 * c->moves + left - moves_left(behind, behind->matched + back, c->player);
        if (change < NO_MATCHING / 4 && c->moves + left < s->ctx->cost &&
            !reach(s, FORWARD, id, child_key(s, i), c, parent, rank)) {
            return false;
        }
    }
    return true;
}

/* `p` is the position after a pull. Its children differ only in where the player walks to: a cell
 * that a push could have left him on, or his start. */
static void list_walks(search *s, const uint64_t *key, const position *p, child pull) {
    const search_direction *sd = s->sides[BACKWARD].search_dir;
    DECLARE_CELL_SET(push_cells, s->board);
    find_push_cells(sd, p, push_cells);
    if (is_subset(s->board, p->boxes, sd->targets)) {
        set_add(push_cells, s->board->player);
    }
    int count = walk_distances_to(s->board, s->ctx->budget, p, push_cells, s->visits);
    s->child_count = 0;
    for (const visit *v = s->visits; v < s->visits + count; v++) {
        child c = {.box = pull.box, .player = v->cell, .moves = pull.moves + v->steps};
        list_child(s, key, c, s->board->next[pull.box][pull.direction]);
    }
}

static bool queue_walks(search *s, uint32_t parent, const position *p) {
    const side *own = &s->sides[BACKWARD];
    bool matched = false;
    for (int i = 0; i < s->child_count; i++) {
        const child *c = &s->children[i];
        uint32_t id = state_find(&s->states, child_key(s, i), c->hash);
        if (is_no_better(s, BACKWARD, id, c)) {
            continue;
        }
        if (!matched && !match_both(s, p, BACKWARD)) {
            return true;
        }
        matched = true;
        if (c->moves + moves_left(own, own->matched, c->player) < s->ctx->cost &&
            !reach(s, BACKWARD, id, child_key(s, i), c, parent,
                   rank_of(s, BACKWARD, c->moves, c->player))) {
            return false;
        }
    }
    return true;
}

static bool expand_backward(search *s, uint32_t parent, position *p) {
    const search_direction *sd = s->sides[BACKWARD].search_dir;
    int push_cell = p->player;
    for (unsigned beside = sides_in(s->board, p->boxes, push_cell); beside; beside &= beside - 1) {
        int direction = opposite(__builtin_ctz(beside));
        int box = s->board->next[push_cell][opposite(direction)];
        p->player = s->board->next[push_cell][direction];
        if (!has(sd->movable[direction], box) || !has(p->open, p->player) ||
            causes_deadlock(s, sd, p, box, push_cell)) {
            continue;
        }
        move_box(p, box, push_cell);
        child pull = {.box = box,
                      .direction = direction,
                      .moves = node_of(s, parent)->by[BACKWARD].moves + 1};
        list_walks(s, state_key(&s->states, parent), p, pull);
        if (!queue_walks(s, parent, p)) {
            return false;
        }
        move_box(p, push_cell, box);
    }
    return true;
}

/* Expands a state. A forward state was queued on an estimate, and is queued again if its true
 * rank is higher. */
static bool process_entry(search *s, int which, uint32_t id) {
    side *d = &s->sides[which];
    node *n = node_of(s, id);
    if (n->by[which].closed) {
        return true;
    }
    uint64_t p_words[position_words(s->board)];
    position p = position_in(s->board, p_words);
    unpack_key(d->search_dir, state_key(&s->states, id), &p);
    bool alive = which == BACKWARD || match_both(s, &p, FORWARD);
    int rank = alive && which == FORWARD ? rank_of(s, FORWARD, n->by[FORWARD].moves, p.player)
                                         : d->first_rank;
    if (rank - d->first_rank > (int)d->open.lowest) {
        return enqueue(s, which, id, rank);
    }
    n->by[which].closed = true;
    s->ctx->budget->progress.expanded += alive;
    return !alive || (which == FORWARD ? expand_forward(s, id, &p) : expand_backward(s, id, &p));
}

static int lowest_rank(const side *d) {
    return d->first_rank + (int)d->open.lowest;
}

/* The side with fewer states waiting is likely to raise its rank for less work. */
static void choose_side(search *s) {
    unsigned allowed = s->ctx->parts & (USE_FORWARD | USE_BACKWARD);
    bool backward = s->sides[BACKWARD].open.count < s->sides[FORWARD].open.count;
    s->working =
        allowed == USE_BACKWARD || (allowed != USE_FORWARD && backward) ? BACKWARD : FORWARD;
}

static slice_end run(void *self, int64_t until) {
    search *s = self;
    solve_context *ctx = s->ctx;
    while (slice_continues(ctx, until)) {
        if (s->sides[FORWARD].open.count == 0 || s->sides[BACKWARD].open.count == 0) {
            raise_bound(ctx, NO_SOLUTION);
            return ENGINE_ENDED;
        }
        pz_bucket_queue *open = &s->sides[s->working].open;
        if (bucket_queue_advance(s->arena, open)) {
            raise_bound(
                ctx, (lowest_rank(&s->sides[FORWARD]) + lowest_rank(&s->sides[BACKWARD]) + 1) / 2);
            choose_side(s);
        } else if (!process_entry(s, s->working, bucket_queue_pop(s->arena, open)) ||
                   !pz_spend(ctx->budget, 64 + 24 * (size_t)s->board->box_count)) {
            return ENGINE_ENDED;
        }
    }
    return SLICE_USED;
}

/* Adds the states that a side starts from: its boxes, with the player on any of `cells`. A first
 * pass finds the lowest of their ranks. */
static bool add_starts(search *s, int which, const uint64_t *cells) {
    side *d = &s->sides[which];
    uint64_t p_words[position_words(s->board)];
    position p = position_in(s->board, p_words);
    place_boxes(s->board, &p, d->search_dir->sources);
    d->first_rank = INT32_MAX;
    for (int pass = 0; pass < 2; pass++) {
        FOR_EACH_CELL (cell, s->board, cells) {
            p.player = cell;
            if (!match_both(s, &p, which)) {
                continue;
            }
            int rank = rank_of(s, which, 0, cell);
            d->first_rank = min_int(d->first_rank, rank);
            pack_key(d->search_dir, p.boxes, cell, s->child_keys);
            child c = {.hash = state_hash(&s->states, s->child_keys)};
            if (pass == 1 && !reach(s, which, NO_STATE, s->child_keys, &c, NO_STATE, rank)) {
                return false;
            }
        }
    }
    return pz_spend(s->ctx->budget, 1);
}

static bool start_sides(search *s) {
    uint64_t end_words[position_words(s->board)];
    position end = position_in(s->board, end_words);
    DECLARE_CELL_SET(cells, s->board);
    set_clear(s->board, cells);
    set_add(cells, s->board->player);
    if (!add_starts(s, FORWARD, cells)) {
        return false;
    }
    if (s->sides[FORWARD].open.count > 0) {
        raise_bound(s->ctx,
                    moves_left(&s->sides[FORWARD], s->sides[FORWARD].matched, s->board->player));
    }
    place_boxes(s->board, &end, s->board->goals);
    find_push_cells(s->sides[BACKWARD].search_dir, &end, cells);
    choose_side(s);
    return add_starts(s, BACKWARD, cells);
}

/* The height of a cell is its distance from the nearest target, so the bound charges for each
 * walk back out to fetch a box. The last push leaves the player next to a goal. */
static bool open_side(search *s, side *d, const search_direction *sd) {
    d->search_dir = sd;
    if (s->ctx->parts & USE_WALK_BOUND) {
        if (!(d->height = pz_steps_from(s->arena, s->board, sd->targets))) {
            return false;
        }
        d->last_height = sd->pulls ? d->height[s->board->player] : 1;
    }
    return pz_distances_open(&d->distances, s->arena, sd, NULL, d->height) &&
           pz_matching_open(&d->matching, s->arena, sd);
}

static void *open_search(solve_context *ctx, pz_arena *arena, const search_direction *sd,
                         int variant) {
    (void)variant;
    size_t most_children = DIRECTIONS * (size_t)sd->board->box_count + 1;
    search *s = PZ_NEW(arena, search, 1);
    if (!s) {
        return NULL;
    }
    *s = (search){.ctx = ctx,
                  .arena = arena,
                  .board = sd->board,
                  .visits = PZ_NEW(arena, visit, most_children),
                  .children = PZ_NEW(arena, child, most_children),
                  .child_keys = PZ_NEW(arena, uint64_t, most_children * sd->key_words)};
    bool ready = s->visits && s->children && s->child_keys &&
                 open_side(s, &s->sides[FORWARD], &ctx->prepared.forward) &&
                 open_side(s, &s->sides[BACKWARD], &ctx->prepared.backward) &&
                 pz_state_table_init(&s->states, arena, sd->key_words, sizeof(node)) &&
                 start_sides(s);
    return ready ? s : NULL;
}

const engine pz_move_optimal = {open_search, run};
