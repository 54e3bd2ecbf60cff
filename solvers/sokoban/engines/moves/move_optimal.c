/* The exact engine for every objective that counts moves: the steps and the bounds of a layered
 * search (search/layered/layered_search.h), which is bidirectional and shared by all threads.
 *
 * A state is the boxes and the player's exact cell just after a push. Forward, a step is a walk
 * and a push; backward it is a pull and a walk. Only dead positions are pruned, since the order
 * of the pushes decides the walking. Under "pushes, then moves" the first count is pushes.
 *
 * On a symmetric level, one state stands for all the images of a position (symmetry.h). A path's
 * note is the symmetry of the child that its parent led to. */
#include "search/layered/layered_search.h"
#include "sokoban/bounds/min_cost_matching.h"
#include "sokoban/engines/engines.h"
#include "sokoban/engines/moves/children.h"

/* The tables of one side's bound. The first worker builds them, and then all only read them. */
typedef struct {
    const search_direction *search_dir;
    const int *height; /* see push_distances.h */
    int last_height;   /* of the cell where the player ends */
    distances distances;
} side_tables;

typedef struct {
    side_tables tables;
    matching matching;
    int matched; /* the cost of the current position's matching */
} side;

/* One thread's part of the search. */
typedef struct {
    layer_worker worker;
    solve_context *ctx;
    const board *board;
    bool pushes_first;
    side sides[SIDES];
    child_list children;
} search;

static const uint64_t *key_of(const search *s, uint32_t id) {
    return state_key(&s->worker.states, id);
}

/* The cost after a step of some moves, one of which is a push. */
static counts cost_after(const search *s, counts cost, int moves) {
    if (s->pushes_first) {
        return (counts){cost.first + 1, cost.second + moves};
    }
    return (counts){cost.first + moves, s->worker.breaks_ties ? cost.second + 1 : 0};
}

/* The least cost of a solution through a state, of whose first count `left` remains. */
static counts estimate(const search *s, counts cost, int left) {
    return (counts){cost.first + left, cost.second + (s->pushes_first ? left : 0)};
}

static int first_count_left(const side *d, int matched, int player) {
    return matched + (d->tables.height ? d->tables.last_height - d->tables.height[player] : 0);
}

/* Matches the position for both sides. False if it is dead, or the budget has expired. */
static bool match_both(search *s, const position *p, int first) {
    for (int i = 0; i < SIDES; i++) {
        side *d = &s->sides[first ^ i];
        d->matched = pz_match(&d->matching, &d->tables.distances, p->boxes, p->player);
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
    const search_direction *sd = s->sides[which].tables.search_dir;
    const symmetry_group *group = &s->children.symmetries;
    uint64_t key[sd->key_words];
    uint64_t parent_key[sd->key_words];
    for (path last; (last = path_to(&s->worker, id, which)).parent != NO_STATE; id = last.parent) {
        pz_image_of_key(group, sd, view, key_of(s, id), key);
        view = composed(last.note, view);
        pz_image_of_key(group, sd, view, key_of(s, last.parent), parent_key);
        if (!pz_trace_move(s->ctx, sd, parent_key, key, pushes)) {
            return false;
        }
    }
    return true;
}

static bool offer(layer_worker *w, uint32_t id) {
    search *s = (search *)w;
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

/* The path to a listed child. */
static inline arrival look_up(const search *s, int index, uint32_t parent, counts cost) {
    const child *c = &s->children.items[index];
    const uint64_t *key = child_key(&s->children, index);
    return (arrival){key, c->hash, state_find(&s->worker.states, key, c->hash),
                     .path = {.parent = parent, .cost = cost, .note = c->stored}};
}

/* A child is ranked without being matched: its forward bound is at least what the potentials
 * give, and its backward bound at most what the parent's assignment would cost. */
static bool expand_forward(search *s, uint32_t parent, counts cost, position *p) {
    const side *ahead = &s->sides[FORWARD];
    const side *behind = &s->sides[BACKWARD];
    list_pushes(&s->children, key_of(s, parent), p);
    for (int i = 0; i < s->children.count; i++) {
        const child *c = &s->children.items[i];
        arrival a = look_up(s, i, parent, cost_after(s, cost, c->moves));
        if (is_no_better(&s->worker, &a)) {
            continue;
        }
        int to = s->board->next[c->box][c->direction];
        int change = least_change(
            &ahead->matching, c->box,
            row_after(&ahead->tables.distances, ahead->tables.search_dir, to, c->direction));
        int left = first_count_left(ahead, ahead->matched + change, c->player);
        int back = most_change(
            &behind->matching, c->box,
            row_after(&behind->tables.distances, ahead->tables.search_dir, to, c->direction));
        int rank = 2 * a.path.cost.first + left -
                   first_count_left(behind, behind->matched + back, c->player);
        if (change < NO_MATCHING / 4 && may_improve(&s->worker, estimate(s, a.path.cost, left)) &&
            !layer_reach(&s->worker, &a, rank)) {
            return false;
        }
    }
    return true;
}

/* Queues the children that list_walks has listed. They share their boxes, and so their matching. */
static bool queue_walks(search *s, uint32_t parent, counts cost, const position *p) {
    const side *own = &s->sides[BACKWARD];
    bool matched = false;
    for (int i = 0; i < s->children.count; i++) {
        const child *c = &s->children.items[i];
        arrival a = look_up(s, i, parent, cost_after(s, cost, c->moves));
        if (is_no_better(&s->worker, &a)) {
            continue;
        }
        if (!matched && !match_both(s, p, BACKWARD)) {
            return true;
        }
        matched = true;
        int left = first_count_left(own, own->matched, c->player);
        if (may_improve(&s->worker, estimate(s, a.path.cost, left)) &&
            !layer_reach(&s->worker, &a, rank_of(s, BACKWARD, a.path.cost.first, c->player))) {
            return false;
        }
    }
    return true;
}

static bool expand_backward(search *s, uint32_t parent, counts cost, position *p) {
    const search_direction *sd = s->sides[BACKWARD].tables.search_dir;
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
        list_walks(&s->children, key_of(s, parent), p, box, direction);
        if (!queue_walks(s, parent, cost, p)) {
            return false;
        }
        move_box(p, push_cell, box);
    }
    return true;
}

/* A forward state was queued on an estimate, and is queued again if its true rank is higher. */
static bool expand(layer_worker *w, uint32_t id) {
    search *s = (search *)w;
    const search_direction *sd = s->sides[w->side].tables.search_dir;
    counts cost = path_to(w, id, w->side).cost;
    DECLARE_POSITION(p, s->board);
    unpack_key(sd, key_of(s, id), &p);
    pz_spend(s->ctx->budget, 64 + 24 * (size_t)s->board->box_count);
    if (w->side == FORWARD) {
        if (!match_both(s, &p, FORWARD)) {
            return layer_close(w, id);
        }
        int rank = rank_of(s, FORWARD, cost.first, p.player);
        if (is_for_later(w, rank, cost)) {
            return layer_postpone(w, id, rank, cost);
        }
    }
    s->ctx->budget->progress.expanded++;
    set_parent(&s->children, sd, key_of(s, id));
    return (w->side == FORWARD ? expand_forward(s, id, cost, &p)
                               : expand_backward(s, id, cost, &p)) &&
           layer_close(w, id);
}

static bool add_start(search *s, const search_direction *sd, const position *p, int rank) {
    uint64_t *key = child_key(&s->children, 0);
    pack_key(sd, p->boxes, p->player, key);
    symmetry stored = pz_make_least_image(&s->children.symmetries, sd, key);
    s->children.items[0] = (child){.stored = stored, .hash = state_hash(&s->worker.states, key)};
    arrival a = look_up(s, 0, NO_STATE, (counts){0, 0});
    return layer_reach(&s->worker, &a, rank);
}

/* Adds the states that a side starts from: its boxes, with the player on any of `cells`. */
static bool add_starts(search *s, int which, const uint64_t *cells) {
    const search_direction *sd = s->sides[which].tables.search_dir;
    DECLARE_POSITION(p, s->board);
    place_boxes(s->board, &p, sd->sources);
    int first_rank = NO_MATCHING;
    FOR_EACH_CELL (cell, s->board, cells) {
        p.player = cell;
        if (match_both(s, &p, which)) {
            first_rank = min_int(first_rank, rank_of(s, which, 0, cell));
        }
    }
    if (!pz_begin_starts(&s->worker, which, first_rank, (size_t)set_size(s->board, cells))) {
        return false;
    }
    FOR_EACH_CELL (cell, s->board, cells) {
        p.player = cell;
        if (match_both(s, &p, which) && !add_start(s, sd, &p, rank_of(s, which, 0, cell))) {
            return false;
        }
    }
    return pz_end_starts(&s->worker);
}

static bool start_sides(search *s) {
    const side *ahead = &s->sides[FORWARD];
    DECLARE_POSITION(end, s->board);
    DECLARE_CELL_SET(cells, s->board);
    set_clear(s->board, cells);
    set_add(cells, s->board->player);
    if (!add_starts(s, FORWARD, cells)) {
        return false;
    }
    if (ahead->matched != NO_MATCHING) {
        pz_offer_bound(&s->ctx->best, first_count_left(ahead, ahead->matched, s->board->player));
    }
    place_boxes(s->board, &end, s->board->goals);
    find_push_cells(s->sides[BACKWARD].tables.search_dir, &end, cells);
    return add_starts(s, BACKWARD, cells);
}

/* The height of a cell is its distance from the nearest target, so the bound charges for each
 * walk back out to fetch a box. The last push leaves the player next to a goal. */
static bool build_tables(const search *s, side_tables *t, pz_arena *arena,
                         const search_direction *sd) {
    t->search_dir = sd;
    if (s->ctx->parts & USE_WALK_BOUND && !s->pushes_first) {
        t->height = pz_steps_from(arena, s->board, sd->targets);
        if (!t->height) {
            return false;
        }
        t->last_height = sd->pulls ? t->height[s->board->player] : 1;
    }
    return pz_distances_open(&t->distances, arena, sd, NULL, t->height);
}

/* All that a thread has of its own, without the tables. NULL if there is no memory. */
static search *new_search(solve_context *ctx, pz_arena *arena) {
    search *s = PZ_NEW(arena, search, 1);
    if (!s) {
        return NULL;
    }
    *s = (search){.ctx = ctx,
                  .board = &ctx->prepared->board,
                  .pushes_first = pz_objective_counts_pushes(ctx->objective)};
    bool is_open = child_list_open(&s->children, ctx, arena, &s->worker.states) &&
                   pz_matching_open(&s->sides[FORWARD].matching, arena, &ctx->prepared->forward) &&
                   pz_matching_open(&s->sides[BACKWARD].matching, arena, &ctx->prepared->backward);
    return is_open ? s : NULL;
}

static void close_search(void *self) {
    pz_layered_close(self);
}

static void *open_search(solve_context *ctx, pz_arena *arena, const search_direction *sd,
                         int variant) {
    (void)variant;
    search *s = new_search(ctx, arena);
    if (!s || !build_tables(s, &s->sides[FORWARD].tables, arena, &ctx->prepared->forward) ||
        !build_tables(s, &s->sides[BACKWARD].tables, arena, &ctx->prepared->backward)) {
        return NULL;
    }
    layered_puzzle puzzle = {.key_words = sd->key_words,
                             .breaks_ties = has_tie_break(ctx->objective),
                             .expands = {ctx->parts & USE_FORWARD, ctx->parts & USE_BACKWARD},
                             .expand = expand,
                             .offer = offer};
    if (!pz_layered_open(&s->worker, arena, &ctx->best, &puzzle) || !start_sides(s)) {
        close_search(s);
        return NULL;
    }
    return s;
}

static void *join_search(solve_context *ctx, pz_arena *arena, const void *opened) {
    const search *first = opened;
    search *s = new_search(ctx, arena);
    if (s) {
        s->worker = pz_layered_join(first->worker.search, arena, &ctx->best);
        s->sides[FORWARD].tables = first->sides[FORWARD].tables;
        s->sides[BACKWARD].tables = first->sides[BACKWARD].tables;
    }
    return s;
}

const engine pz_move_optimal = {
    .open = open_search, .run = pz_layered_run, .close = close_search, .join = join_search};
