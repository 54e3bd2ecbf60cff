/* Feature-space search (Shoham and Schaeffer, 2020).
 *
 * Positions with the same features share a *niche*, and the niches take turns. So each kind of
 * progress gets its part of the effort, and one that looks good but is dead can't swallow the
 * search. In a niche the move with the least *weight* goes first: the moves on its path that no
 * advisor chose. Unless it is thrifty it drops nothing but dead positions, so running out is a
 * proof. */
#include "core/heap.h"
#include "sokoban/engines.h"
#include "sokoban/features/hotspots.h"
#include "sokoban/features/style.h"

enum { UNADVISED_WEIGHT = 4, ADVISOR_TRIES = 6, PLANNING_WORK = 10000000, TABLE_CREDIT = 1000000 };

/* In a queued move: this is no move, but a note to queue more of its position's. */
enum { MORE_MOVES = 1 << 2 };

typedef struct {
    uint32_t parent, niche;
    int weight, pushes;
    uint32_t queued; /* how many of its moves, best first */
} node;

typedef struct {
    pz_heap moves;
    uint64_t
        seen[]; /* for each direction, the boxes that any of its positions could move that way */
} niche;

typedef struct {
    task *task;
    pz_arena *arena;
    const way *way;
    style style;
    int most_pushes;
    judge judge;
    bound bound;
    pz_state_table states, niches;
    pz_heap ranking;
    uint32_t next_niche, best_niche;
    bool best_is_next;
    size_t waiting;
} search;

static node *node_of(const search *s, uint32_t id) {
    return state_data(&s->states, id);
}

static niche *niche_of(const search *s, uint32_t id) {
    return state_data(&s->niches, id);
}

static bool queue(search *s, uint32_t id, const box_move *m, int weight, uint64_t flags) {
    const node *n = node_of(s, id);
    const int *square_of = s->way->square_of;
    weight += n->weight + s->style.thrift * (m->after.of[WASTE] - s->judge.now.of[WASTE]) / 2;
    heap_entry entry = {
        (uint64_t)min_int(max_int(weight, 0), (1 << (64 - RANK_BITS)) - 1) << RANK_BITS | m->rank,
        (uint64_t)id << 35 | (uint64_t)square_of[m->box] << 19 | (uint64_t)square_of[m->to] << 3 |
            flags | (uint64_t)m->direction};
    s->waiting++;
    return heap_push(s->arena, &niche_of(s, n->niche)->moves, entry);
}

static void play(const way *w, position *p, int box, int to, int direction) {
    move_box(p, box, to);
    settle_player(w->board, p, stand_for(w, to, direction));
}

static uint32_t find_state(const search *s, const position *p) {
    uint64_t key[s->way->key_words];
    pack_key(s->way, p->boxes, p->player, key);
    return state_find(&s->states, key, state_hash(&s->states, key));
}

/* The costly tests are left until a move is chosen, as most never are. */
static bool is_worth_entering(search *s, const position *p, int moved, int pushes) {
    const board *b = s->way->board;
    pz_count_steps(s->task->budget, 48 + 12 * (size_t)b->tiles + 8 * (size_t)b->box_count);
    uint32_t id = find_state(s, p);
    if (id != NO_STATE && (!s->style.thrift || node_of(s, id)->pushes <= pushes)) {
        return false;
    }
    int left = pz_bound_of(&s->bound, p);
    return left != NO_MATCHING && left <= s->most_pushes - pushes &&
           !is_corral_dead(s->task, s->way, p, moved);
}

/* An advisor wants its feature lower, and takes no step back in the plan or the regions for it. */
static bool suits(feature wanted, const features *now, const features *after) {
    return after->of[wanted] < now->of[wanted] &&
           (wanted <= LATE_BOXES || (after->of[STEPS_LEFT] <= now->of[STEPS_LEFT] &&
                                     after->of[REGIONS] <= now->of[REGIONS]));
}

static box_move *best_for(search *s, feature wanted) {
    box_move *best = NULL;
    for (size_t i = 0; i < s->judge.moves.count; i++) {
        box_move *m = &s->judge.moves.items[i];
        best = suits(wanted, &s->judge.now, &m->after) && !m->rejected &&
                       (!best || m->rank < best->rank)
                   ? m
                   : best;
    }
    pz_count_steps(s->task->budget, s->judge.moves.count / 2);
    return best;
}

static bool ask_advisor(search *s, uint32_t id, const position *p, feature wanted) {
    box_move *m = NULL;
    for (int tries = 0; tries < ADVISOR_TRIES && (m = best_for(s, wanted)) && !m->advised;
         tries++) {
        POSITION(next, s->way->board);
        place_boxes(s->way->board, &next, p->boxes);
        play(s->way, &next, m->box, m->to, m->direction);
        m->advised = is_worth_entering(s, &next, m->to, node_of(s, id)->pushes + m->pushes);
        m->rejected = !m->advised;
        if (m->advised) {
            return queue(s, id, m, 0, 0);
        }
    }
    return true;
}

/* Most moves never come up, so only the next few are queued, and a note to come back for more. */
static bool queue_some_moves(search *s, uint32_t id) {
    const judge *j = &s->judge;
    s->ranking.count = 0;
    for (size_t i = 0; i < j->moves.count; i++) {
        const box_move *m = &j->moves.items[i];
        uint64_t waste = s->style.thrift ? (uint64_t)min_int(m->after.of[WASTE], 4095) : 0;
        if (!heap_push(s->arena, &s->ranking, (heap_entry){waste << RANK_BITS | m->rank, i})) {
            return false;
        }
    }
    pz_count_steps(s->task->budget, 4 * j->moves.count);
    uint32_t first = node_of(s, id)->queued;
    uint32_t end = node_of(s, id)->queued = 4 * first + 4;
    for (uint32_t place = 0; place <= end && s->ranking.count > 0; place++) {
        const box_move *m = &j->moves.items[heap_pop(&s->ranking).value];
        if (place >= first && !queue(s, id, m, UNADVISED_WEIGHT, place == end ? MORE_MOVES : 0)) {
            return false;
        }
    }
    return true;
}

static void judge_position(search *s, const position *p, int pushes) {
    pz_judge_position(&s->judge, p);
    if (s->style.thrift) {
        int total = pushes + pz_bound_of(&s->bound, p);
        s->judge.now.of[WASTE] =
            (int16_t)min_int(max_int(total - s->task->lower_bound, 0), INT16_MAX / 2);
        s->judge.bound = &s->bound;
        s->judge.spare_pushes = s->most_pushes - total;
    }
}

static bool list_moves(search *s, position *p) {
    CELL_SET(boxes, s->way->board);
    choose_boxes(s->task, s->way, p, true, boxes);
    if (!pz_judge_moves(&s->judge, p, boxes)) {
        return false;
    }
    for (size_t i = 0; i < s->judge.moves.count; i++) {
        box_move *m = &s->judge.moves.items[i];
        m->rank = rank_by(&s->style, &m->after, s->style.ranked);
    }
    return true;
}

static uint32_t find_niche(search *s, uint32_t parent) {
    uint64_t key = rank_by(&s->style, &s->judge.now, s->style.in_niche);
    if (s->style.keeps_setbacks && parent != NO_STATE &&
        *state_key(&s->niches, node_of(s, parent)->niche) <= key) {
        return node_of(s, parent)->niche;
    }
    uint32_t id = pz_state_table_enter(&s->niches, &key);
    if (id != NO_STATE && key < *state_key(&s->niches, s->best_niche)) {
        s->best_niche = id;
    }
    return id;
}

static bool is_novel(const search *s, niche *n, const position *p) {
    const board *b = s->way->board;
    uint64_t fresh = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        uint64_t *seen = n->seen + (ptrdiff_t)direction * b->tiles;
        for (int tile = 0; tile < b->tiles; tile++) {
            uint64_t movable = within_reach(s->way, p->boxes, p->region, tile, direction);
            fresh |= movable & ~seen[tile];
            seen[tile] |= movable;
        }
    }
    return fresh != 0;
}

static uint32_t add_node(search *s, const position *p, node n) {
    uint64_t key[s->way->key_words];
    pack_key(s->way, p->boxes, p->player, key);
    n.niche = find_niche(s, n.parent);
    uint32_t id = n.niche == NO_STATE ? NO_STATE : pz_state_table_enter(&s->states, key);
    if (id == NO_STATE) {
        return NO_STATE;
    }
    if (s->style.novelty && is_novel(s, niche_of(s, n.niche), p) && n.parent != NO_STATE) {
        n.weight = s->style.novelty == FREE_MOVE
                       ? max_int(n.weight - UNADVISED_WEIGHT, node_of(s, n.parent)->weight)
                       : n.weight / 2;
    }
    *node_of(s, id) = n;
    s->task->budget->progress.expanded++;
    return id;
}

/* False when the search must retire, as it does once it has found a solution. */
static bool enter(search *s, position *p, node n) {
    judge_position(s, p, n.pushes);
    uint32_t id = add_node(s, p, n);
    if (id != NO_STATE && is_finished(s->way, p)) {
        pz_offer_state(s->task, s->way, &s->states, id);
        return false;
    }
    if (id == NO_STATE || (!s->style.thrift && pz_meet(s->task, s->way, &s->states, id)) ||
        !list_moves(s, p)) {
        return false;
    }
    for (feature wanted = STEPS_LEFT; wanted <= HOTSPOTS; wanted++) {
        if (!ask_advisor(s, id, p, wanted)) {
            return false;
        }
    }
    return queue_some_moves(s, id);
}

static int pushes_of(search *s, position *p, int box, int to, int direction) {
    box_paths *paths = &s->task->paths;
    pz_flood(s->way->board, p->open, p->player, p->region);
    pz_find_box_paths(paths, s->way, p, box, (path_limits){0});
    const box_stop *stop = paths->stops + paths->count - 1;
    while (stop > paths->stops && (stop->cell != to || stop->direction != direction)) {
        stop--;
    }
    return stop->pushes;
}

static bool take_up(search *s, heap_entry entry) {
    const way *w = s->way;
    uint32_t id = (uint32_t)(entry.value >> 35);
    POSITION(p, w->board);
    unpack_key(w, state_key(&s->states, id), &p);
    if (entry.value & MORE_MOVES) {
        pz_flood(w->board, p.open, p.player, p.region);
        judge_position(s, &p, node_of(s, id)->pushes);
        return list_moves(s, &p) && queue_some_moves(s, id);
    }
    int box = w->cell_of[entry.value >> 19 & UINT16_MAX];
    int to = w->cell_of[entry.value >> 3 & UINT16_MAX];
    int direction = (int)(entry.value & 3);
    node n = {.parent = id, .weight = (int)(entry.priority >> RANK_BITS)};
    n.pushes = s->style.thrift ? node_of(s, id)->pushes + pushes_of(s, &p, box, to, direction) : 0;
    play(w, &p, box, to, direction);
    return !is_worth_entering(s, &p, to, n.pushes) || enter(s, &p, n);
}

/* The best niche has every other turn. */
static pz_heap *choose_niche(search *s) {
    pz_heap *moves = &niche_of(s, s->best_niche)->moves;
    s->best_is_next = !s->best_is_next;
    for (bool chosen = !s->best_is_next && moves->count > 0; !chosen; chosen = moves->count > 0) {
        s->next_niche = (s->next_niche + 1) % s->niches.count;
        moves = &niche_of(s, s->next_niche)->moves;
        pz_count_steps(s->task->budget, 1);
    }
    return moves;
}

static void limit_pushes(search *s) {
    const task *t = s->task;
    int gap = t->fewest_pushes - 1 - t->lower_bound;
    s->most_pushes =
        s->style.thrift ? t->lower_bound + (int)((int64_t)gap * s->style.slack / 4) : INT32_MAX;
}

static turn_end run(void *self, int64_t until) {
    search *s = self;
    task *t = s->task;
    limit_pushes(s);
    while (turn_goes_on(t, until)) {
        if (s->waiting == 0) {
            raise_bound(t, s->style.thrift || t->cost != NO_SOLUTION ? 0 : NO_SOLUTION);
            return RETIRED;
        }
        s->waiting--;
        if (!take_up(s, heap_pop(choose_niche(s))) || !pz_spend(t->budget, 32)) {
            return RETIRED;
        }
    }
    return TURN_OVER;
}

static bool enter_start(void *self, position *start) {
    return enter(self, start, (node){.parent = NO_STATE}) &&
           pz_spend(((search *)self)->task->budget, 1);
}

static bool open_judge(search *s) {
    judge *j = &s->judge;
    if (!pz_judge_open(j, s->task, s->arena, s->way)) {
        return false;
    }
    if (!s->style.prepares) {
        return pz_plan_without_order(&j->plan, s->arena, s->way);
    }
    j->hotspots = pz_hotspots_of(s->task, s->way);
    return pz_find_plan(&j->plan, s->task, s->arena, s->way, PLANNING_WORK, s->style.plan_seed,
                        s->style.parks_far);
}

static void *open_with(task *t, pz_arena *arena, const way *w, style chosen) {
    search *s = PZ_NEW(arena, search, 1);
    if (!s) {
        return NULL;
    }
    *s = (search){.task = t, .arena = arena, .way = w, .style = chosen};
    size_t niche_size = sizeof(niche) + DIRECTIONS * (size_t)w->board->tiles * sizeof(uint64_t);
    if (!open_judge(s) || !pz_bound_open(&s->bound, t, arena, w, NULL) ||
        !pz_state_table_init(&s->states, arena, w->key_words, sizeof(node)) ||
        !pz_state_table_init(&s->niches, arena, 1, niche_size)) {
        return NULL;
    }
    s->bound.credit = chosen.prepares ? TABLE_CREDIT : s->bound.credit;
    limit_pushes(s);
    pz_show_states(t, arena, w, &s->states);
    return pz_each_start(w, enter_start, s) ? s : NULL;
}

static void *open_search(task *t, pz_arena *arena, const way *w, int variant) {
    return open_with(t, arena, w, pz_style(variant, w->pulls, false));
}

static void *open_thrifty(task *t, pz_arena *arena, const way *w, int variant) {
    return open_with(t, arena, w, pz_style(variant, w->pulls, true));
}

const engine pz_feature_search = {open_search, run};
const engine pz_thrifty_search = {open_thrifty, run};
