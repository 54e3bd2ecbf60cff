/* The exact engine for every objective that counts moves: bidirectional heuristic search with
 * balanced potentials (Ikeda and others, "A fast algorithm for finding better routes by AI
 * search techniques", 1994).
 *
 * A state is the boxes and the player's exact cell just after a push. Forward, a step is a walk
 * and a push; backward it is a pull and a walk. Only dead positions are pruned, since the order
 * of the pushes decides the walking.
 *
 * Each side has a consistent lower bound on the objective's first count, from a state to its far
 * end. A state's *rank* is twice its count from that side's start, plus that side's bound, minus
 * the other side's bound. Taking states in order of rank is Dijkstra's algorithm on reweighted
 * steps. So the lowest open ranks of the two sides add up to at most twice the cost of any
 * solution not yet found, which is the proof.
 *
 * With a tie-break, states of equal rank are taken in order of the second count, and the same
 * argument holds for the pair of counts. Under "pushes, then moves" the first count is pushes.
 *
 * On a symmetric level, one state stands for all the images of a position (symmetry.h). */
#include "core/bucket_queue.h"
#include "core/heap.h"
#include "sokoban/bounds/min_cost_matching.h"
#include "sokoban/engines/engines.h"
#include "sokoban/engines/moves/children.h"

enum { FORWARD, BACKWARD, SIDES, UNREACHED = (1 << 28) - 1 };

typedef struct {
    uint32_t parent[SIDES];
    struct {
        uint32_t first : 28, closed : 1;
        uint32_t stored : 3; /* the symmetry of the child that `parent` led to */
    } by[SIDES];
    int second[]; /* by side; there only with a tie-break */
} node;

typedef struct {
    const search_direction *search_dir;
    const int *height; /* see push_distances.h */
    int last_height;   /* of the cell where the player ends */
    distances distances;
    matching matching;
    int matched; /* the cost of the current position's matching */
    /* The open list: buckets by rank or, with a tie-break, a heap by rank and second count. */
    pz_bucket_queue buckets;
    pz_heap heap;
    int first_rank; /* the rank that has priority 0 in the list */
    counts lowest;  /* the rank and the second count of the last state taken, or about to be */
} side;

typedef struct {
    solve_context *ctx;
    pz_arena *arena;
    const board *board;
    bool breaks_ties, pushes_first;
    side sides[SIDES];
    int working; /* the side being expanded, until its lowest rank rises */
    pz_state_table states;
    child_list children;
} search;

static node *node_of(const search *s, uint32_t id) {
    return state_data(&s->states, id);
}

/* The cost of the best path that a side has found to a state. */
static counts cost_of(const search *s, const node *n, int which) {
    return (counts){n->by[which].first, s->breaks_ties ? n->second[which] : 0};
}

/* The cost after a step of some moves, one of which is a push. */
static counts cost_after(const search *s, counts cost, int moves) {
    if (s->pushes_first) {
        return (counts){cost.first + 1, cost.second + moves};
    }
    return (counts){cost.first + moves, s->breaks_ties ? cost.second + 1 : 0};
}

/* Whether a solution with at least this cost could be better than the best one. */
static bool may_improve(const search *s, counts cost) {
    return s->breaks_ties ? is_less(cost, counts_of(&s->ctx->best))
                          : cost.first < s->ctx->best.cost;
}

/* The least cost of a solution through a state, of whose first count `left` remains. */
static counts estimate(const search *s, counts cost, int left) {
    return (counts){cost.first + left, cost.second + (s->pushes_first ? left : 0)};
}

static int first_count_left(const side *d, int matched, int player) {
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

static int rank_of(const search *s, int which, int first, int player) {
    const side *own = &s->sides[which];
    const side *other = &s->sides[!which];
    return 2 * first + first_count_left(own, own->matched, player) -
           first_count_left(other, other->matched, player);
}

/* Appends the pushes from a state to a side's start, for the image of the state under `view`. */
static bool trace_side(search *s, int which, uint32_t id, symmetry view, push_list *pushes) {
    const search_direction *sd = s->sides[which].search_dir;
    const symmetry_group *group = &s->children.symmetries;
    uint64_t key[sd->key_words];
    uint64_t parent_key[sd->key_words];
    for (const node *n = node_of(s, id); n->parent[which] != NO_STATE; n = node_of(s, id)) {
        pz_image_of_key(group, sd, view, state_key(&s->states, id), key);
        view = composed(n->by[which].stored, view);
        id = n->parent[which];
        pz_image_of_key(group, sd, view, state_key(&s->states, id), parent_key);
        if (!pz_trace_move(s->ctx, sd, parent_key, key, pushes)) {
            return false;
        }
    }
    return true;
}

/* Offers the solution through a state that both sides have reached. */
static bool join(search *s, uint32_t id) {
    symmetry from_start = IDENTITY;
    for (uint32_t at = id; at != NO_STATE; at = node_of(s, at)->parent[FORWARD]) {
        from_start = composed(node_of(s, at)->by[FORWARD].stored, from_start);
    }
    push_list pushes = {0};
    if (!trace_side(s, FORWARD, id, inverse_of(from_start), &pushes)) {
        return false;
    }
    pz_reverse(pushes.items, pushes.count, sizeof(push));
    return trace_side(s, BACKWARD, id, inverse_of(from_start), &pushes) &&
           pz_offer_pushes(s->ctx, &pushes);
}

static inline bool enqueue(search *s, int which, uint32_t id, int rank) {
    side *d = &s->sides[which];
    size_t priority = (size_t)(max_int(rank, d->lowest.first) - d->first_rank);
    if (!s->breaks_ties) {
        return bucket_queue_push(s->arena, &d->buckets, priority, id);
    }
    uint64_t second = (uint64_t)node_of(s, id)->second[which];
    return heap_push(s->arena, &d->heap, (heap_entry){priority << 32 | second, id});
}

static size_t open_count(const side *d) {
    return d->buckets.count + d->heap.count;
}

/* Sets `lowest` from the front of an open list that is not empty. True if the rank has risen. */
static bool update_lowest(search *s, side *d) {
    int before = d->lowest.first;
    if (s->breaks_ties) {
        uint64_t priority = d->heap.items[0].priority;
        d->lowest = (counts){d->first_rank + (int)(priority >> 32), (int)(uint32_t)priority};
    } else {
        bucket_queue_advance(s->arena, &d->buckets);
        d->lowest.first = d->first_rank + (int)d->buckets.lowest;
    }
    return d->lowest.first != before;
}

static uint32_t dequeue(search *s, side *d) {
    return s->breaks_ties ? (uint32_t)heap_pop(&d->heap).value
                          : bucket_queue_pop(s->arena, &d->buckets);
}

/* A path to the state of a listed child. */
typedef struct {
    int index;   /* in the list */
    uint32_t id; /* NO_STATE if the state is new */
    uint32_t parent;
    counts cost;
} arrival;

static inline arrival look_up(const search *s, int index, uint32_t parent, counts cost) {
    uint32_t hash = s->children.items[index].hash;
    return (arrival){index, state_find(&s->states, child_key(&s->children, index), hash), parent,
                     cost};
}

static inline bool is_no_better(const search *s, int which, const arrival *a) {
    if (a->id == NO_STATE) {
        return false;
    }
    const node *n = node_of(s, a->id);
    if (n->by[which].first != a->cost.first) {
        return n->by[which].first < a->cost.first;
    }
    return !s->breaks_ties || n->second[which] <= a->cost.second;
}

/* Records and queues a path that is the cheapest so far. */
static inline bool reach(search *s, int which, const arrival *a, int rank) {
    const child *c = &s->children.items[a->index];
    uint32_t id = a->id;
    if (id == NO_STATE) {
        id = pz_state_table_add(&s->states, child_key(&s->children, a->index), c->hash);
        if (id == NO_STATE) {
            return false;
        }
        *node_of(s, id) = (node){.by = {{.first = UNREACHED}, {.first = UNREACHED}}};
    }
    node *n = node_of(s, id);
    n->parent[which] = a->parent;
    n->by[which].first = (uint32_t)a->cost.first & UNREACHED;
    n->by[which].stored = c->stored % SYMMETRIES;
    if (s->breaks_ties) {
        n->second[which] = a->cost.second;
    }
    if (!enqueue(s, which, id, rank)) {
        return false;
    }
    if (n->by[!which].first == UNREACHED) {
        return true;
    }
    counts rest = cost_of(s, n, !which);
    counts total = {a->cost.first + rest.first, a->cost.second + rest.second};
    return !may_improve(s, total) || join(s, id);
}

/* A child is ranked without being matched: its forward bound is at least what the potentials
 * give, and its backward bound at most what the parent's assignment would cost. */
static bool expand_forward(search *s, uint32_t parent, position *p) {
    const side *ahead = &s->sides[FORWARD];
    const side *behind = &s->sides[BACKWARD];
    counts cost = cost_of(s, node_of(s, parent), FORWARD);
    list_pushes(&s->children, state_key(&s->states, parent), p);
    for (int i = 0; i < s->children.count; i++) {
        const child *c = &s->children.items[i];
        arrival a = look_up(s, i, parent, cost_after(s, cost, c->moves));
        if (is_no_better(s, FORWARD, &a)) {
            continue;
        }
        int to = s->board->next[c->box][c->direction];
        int change =
            least_change(&ahead->matching, c->box,
                         row_after(&ahead->distances, ahead->search_dir, to, c->direction));
        int left = first_count_left(ahead, ahead->matched + change, c->player);
        int back = most_change(&behind->matching, c->box,
                               row_after(&behind->distances, ahead->search_dir, to, c->direction));
        int rank =
            2 * a.cost.first + left - first_count_left(behind, behind->matched + back, c->player);
        if (change < NO_MATCHING / 4 && may_improve(s, estimate(s, a.cost, left)) &&
            !reach(s, FORWARD, &a, rank)) {
            return false;
        }
    }
    return true;
}

/* Queues the children that list_walks has listed. They share their boxes, and so their matching. */
static bool queue_walks(search *s, uint32_t parent, const position *p) {
    const side *own = &s->sides[BACKWARD];
    counts cost = cost_of(s, node_of(s, parent), BACKWARD);
    bool matched = false;
    for (int i = 0; i < s->children.count; i++) {
        const child *c = &s->children.items[i];
        arrival a = look_up(s, i, parent, cost_after(s, cost, c->moves));
        if (is_no_better(s, BACKWARD, &a)) {
            continue;
        }
        if (!matched && !match_both(s, p, BACKWARD)) {
            return true;
        }
        matched = true;
        int left = first_count_left(own, own->matched, c->player);
        if (may_improve(s, estimate(s, a.cost, left)) &&
            !reach(s, BACKWARD, &a, rank_of(s, BACKWARD, a.cost.first, c->player))) {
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
            freezes(s->ctx, sd, p, box, push_cell)) {
            continue;
        }
        move_box(p, box, push_cell);
        list_walks(&s->children, state_key(&s->states, parent), p, box, direction);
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
    DECLARE_POSITION(p, s->board);
    unpack_key(d->search_dir, state_key(&s->states, id), &p);
    if (which == FORWARD) {
        if (!match_both(s, &p, FORWARD)) {
            n->by[which].closed = true;
            return true;
        }
        counts cost = cost_of(s, n, FORWARD);
        counts place = {max_int(rank_of(s, FORWARD, cost.first, p.player), d->lowest.first),
                        cost.second};
        if (is_less(d->lowest, place)) {
            return enqueue(s, which, id, place.first);
        }
    }
    n->by[which].closed = true;
    s->ctx->budget->progress.expanded++;
    set_parent(&s->children, d->search_dir, state_key(&s->states, id));
    return which == FORWARD ? expand_forward(s, id, &p) : expand_backward(s, id, &p);
}

/* Turns the lowest open ranks into lower bounds. */
static void raise_bounds(search *s) {
    solve_context *ctx = s->ctx;
    counts forward = s->sides[FORWARD].lowest;
    counts backward = s->sides[BACKWARD].lowest;
    int ranks = forward.first + backward.first;
    pz_offer_bound(&ctx->best, (ranks + 1) / 2);
    if (s->breaks_ties && ranks / 2 >= ctx->best.cost) {
        raise_second_bound(ctx, ranks > 2 * ctx->best.cost ? NO_SOLUTION
                                                           : forward.second + backward.second);
    }
}

/* The side with fewer states waiting is likely to raise its rank for less work. */
static void choose_side(search *s) {
    unsigned allowed = s->ctx->parts & (USE_FORWARD | USE_BACKWARD);
    bool backward = open_count(&s->sides[BACKWARD]) < open_count(&s->sides[FORWARD]);
    s->working =
        allowed == USE_BACKWARD || (allowed != USE_FORWARD && backward) ? BACKWARD : FORWARD;
}

static slice_end run(void *self, int64_t until) {
    search *s = self;
    solve_context *ctx = s->ctx;
    while (slice_continues(ctx, until)) {
        if (open_count(&s->sides[FORWARD]) == 0 || open_count(&s->sides[BACKWARD]) == 0) {
            pz_offer_bound(&ctx->best, NO_SOLUTION);
            if (s->breaks_ties && has_solution(ctx)) {
                raise_second_bound(ctx, NO_SOLUTION);
            }
            return ENGINE_ENDED;
        }
        side *d = &s->sides[s->working];
        if (update_lowest(s, d)) {
            raise_bounds(s);
            choose_side(s);
            continue;
        }
        if (s->breaks_ties) {
            raise_bounds(s);
        }
        if (!process_entry(s, s->working, dequeue(s, d)) ||
            !pz_spend(ctx->budget, 64 + 24 * (size_t)s->board->box_count)) {
            return ENGINE_ENDED;
        }
    }
    return SLICE_USED;
}

static bool add_start(search *s, int which, const position *p, int rank) {
    const search_direction *sd = s->sides[which].search_dir;
    uint64_t *key = child_key(&s->children, 0);
    pack_key(sd, p->boxes, p->player, key);
    symmetry stored = pz_make_least_image(&s->children.symmetries, sd, key);
    s->children.items[0] = (child){.stored = stored, .hash = state_hash(&s->states, key)};
    arrival a = look_up(s, 0, NO_STATE, (counts){0, 0});
    return is_no_better(s, which, &a) || reach(s, which, &a, rank);
}

/* Adds the states that a side starts from: its boxes, with the player on any of `cells`. A first
 * pass finds the lowest of their ranks. */
static bool add_starts(search *s, int which, const uint64_t *cells) {
    side *d = &s->sides[which];
    DECLARE_POSITION(p, s->board);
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
            d->lowest.first = d->first_rank;
            if (pass == 1 && !add_start(s, which, &p, rank)) {
                return false;
            }
        }
    }
    return pz_spend(s->ctx->budget, 1);
}

static bool start_sides(search *s) {
    DECLARE_POSITION(end, s->board);
    DECLARE_CELL_SET(cells, s->board);
    set_clear(s->board, cells);
    set_add(cells, s->board->player);
    if (!add_starts(s, FORWARD, cells)) {
        return false;
    }
    if (open_count(&s->sides[FORWARD]) > 0) {
        pz_offer_bound(
            &s->ctx->best,
            first_count_left(&s->sides[FORWARD], s->sides[FORWARD].matched, s->board->player));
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
    if (s->ctx->parts & USE_WALK_BOUND && !s->pushes_first) {
        d->height = pz_steps_from(s->arena, s->board, sd->targets);
        if (!d->height) {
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
    search *s = PZ_NEW(arena, search, 1);
    if (!s) {
        return NULL;
    }
    *s = (search){.ctx = ctx,
                  .arena = arena,
                  .board = sd->board,
                  .breaks_ties = has_tie_break(ctx->objective),
                  .pushes_first = pz_objective_counts_pushes(ctx->objective)};
    size_t node_size = sizeof(node) + (s->breaks_ties ? SIDES * sizeof(int) : 0);
    if (!child_list_open(&s->children, ctx, arena, &s->states) ||
        !pz_state_table_init(&s->states, arena, sd->key_words, node_size)) {
        return NULL;
    }
    if (!open_side(s, &s->sides[FORWARD], &ctx->prepared->forward) ||
        !open_side(s, &s->sides[BACKWARD], &ctx->prepared->backward)) {
        return NULL;
    }
    return start_sides(s) ? s : NULL;
}

const engine pz_move_optimal = {.open = open_search, .run = run};
