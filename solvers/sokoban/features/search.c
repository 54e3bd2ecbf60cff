/* Feature-space search (Shoham and Schaeffer, 2020).
 *
 * Positions with the same features share a *niche*, and the niches take turns. So each kind of
 * progress gets its part of the effort, and one that looks good but is dead can't swallow the search.
 * In a niche the move with the least *weight* goes first: the number of moves on its path that no
 * advisor chose. Nothing is dropped but dead positions, so running out is a proof. */
#include "core/heap.h"
#include "sokoban/bound.h"
#include "sokoban/corral.h"
#include "sokoban/engines.h"
#include "sokoban/features/features.h"
#include "sokoban/features/hotspots.h"

typedef struct {
    uint32_t parent;
    uint32_t niche;
    uint32_t weight;
    uint32_t queued; /* how many of its moves, best first */
} node;

typedef struct {
    pz_heap moves;
    uint64_t seen[]; /* for each direction, the boxes that could be moved that way in any of its positions */
} niche;

typedef struct {
    bool late_first, pinches, hotspots, distance, inherits, unpacks, planned, far;
    int detail_bits, novelty;
    uint32_t seed;
} style;

typedef struct {
    style style;
    task *task;
    pz_arena *arena;
    const way *way;
    judge judge;
    bound bound;
    pz_state_table states, niches;
    pz_heap ranking;
    uint32_t next_niche, best_niche;
    uint64_t turns;
    size_t waiting;
    int variant;
} search;

enum { MORE_MOVES = 1 << 2, ADVISOR_TRIES = 6 };

static node *node_of(const search *s, uint32_t id) {
    return state_data(&s->states, id);
}

static niche *niche_of(const search *s, uint32_t id) {
    return state_data(&s->niches, id);
}

static uint64_t field(int value, int bits) {
    return (uint64_t)min_int(max_int(value, 0), (1 << bits) - 1);
}

enum { RANK_BITS = 52, DETAIL_BITS = 22 };

static uint64_t rank_of(const search *s, const features *f) {
    uint64_t head = s->style.late_first ? field(f->of[LATE_BOXES], 5) << 11 | field(f->of[STEPS_LEFT], 11)
                             : field(f->of[STEPS_LEFT], 11) << 5 | field(f->of[LATE_BOXES], 5);
    uint64_t rank = (head << 7 | field(f->of[REGIONS], 7)) << 7 | field(s->style.pinches * f->of[PINCHES], 7);
    return (rank << 9 | field(s->style.hotspots * f->of[HOTSPOTS], 9)) << 13 | field(s->style.distance * f->of[DISTANCE], 13);
}

static uint64_t pack_move(const search *s, uint32_t id, const box_move *m) {
    const int *square_of = s->way->square_of;
    return (uint64_t)id << 35 | (uint64_t)square_of[m->box] << 19 | (uint64_t)square_of[m->to] << 3 | (uint64_t)m->direction;
}

static bool queue(search *s, uint32_t id, bool advised, uint64_t rank, uint64_t move) {
    const node *n = node_of(s, id);
    uint64_t weight = field((int)n->weight + !advised, 64 - RANK_BITS);
    s->waiting++;
    return heap_push(s->arena, &niche_of(s, n->niche)->moves, (heap_entry){weight << RANK_BITS | rank, move});
}

static void play(const way *w, position *p, int box, int to, int direction) {
    move_box(p, box, to);
    settle_player(w->board, p, stand_for(w, to, direction));
}

static bool is_worth_entering(search *s, const position *p, int moved) {
    const way *w = s->way;
    uint64_t key[w->key_words];
    pack_key(w, p->boxes, p->player, key);
    pz_count_steps(s->task->budget, 48 + 12 * (size_t)w->board->tiles + 8 * (size_t)w->board->box_count);
    return state_find(&s->states, key, state_hash(&s->states, key)) == NO_STATE && pz_bound_of(&s->bound, p) != NO_MATCHING &&
           !is_corral_dead(s->task, w, p, moved);
}

/* An advisor wants its feature lower, and none of the weightier ones higher. */
static bool suits(const search *s, feature wanted, const features *now, const features *after) {
    if (after->of[wanted] >= now->of[wanted]) {
        return false;
    }
    if (wanted == STEPS_LEFT) {
        return K(PL, 0) == 0 || after->of[LATE_BOXES] <= now->of[LATE_BOXES];
    }
    if (after->of[STEPS_LEFT] > now->of[STEPS_LEFT] && !(wanted == LATE_BOXES && s->style.unpacks)) {
        return false;
    }
    return wanted <= REGIONS || after->of[REGIONS] <= now->of[REGIONS];
}

static box_move *best_for(search *s, feature wanted) {
    box_move *best = NULL;
    uint64_t best_rank = UINT64_MAX;
    for (box_move *m = s->judge.moves.items; m < s->judge.moves.items + s->judge.moves.count; m++) {
        if (m->pushes > 0 && suits(s, wanted, &s->judge.now, &m->after) && rank_of(s, &m->after) < best_rank) {
            best_rank = rank_of(s, &m->after);
            best = m;
        }
    }
    pz_count_steps(s->task->budget, s->judge.moves.count / 2);
    return best;
}

static bool ask_advisor(search *s, uint32_t id, const position *p, feature wanted) {
    box_move *m = NULL;
    for (int tries = 0; tries < ADVISOR_TRIES && (m = best_for(s, wanted)); tries++) {
        POSITION(next, s->way->board);
        place_boxes(s->way->board, &next, p->boxes);
        play(s->way, &next, m->box, m->to, m->direction);
        if (is_worth_entering(s, &next, m->to)) {
            m->pushes = K(DIST, 0) ? 0 : m->pushes;
            return queue(s, id, true, rank_of(s, &m->after), pack_move(s, id, m));
        }
        m->pushes = 0;
    }
    return true;
}

/* Most moves never come up, so only the next few are queued, and a note to come back for more. */
static bool queue_some_moves(search *s, uint32_t id) {
    const judge *j = &s->judge;
    s->ranking.count = 0;
    for (size_t i = 0; i < j->moves.count; i++) {
        if (!heap_push(s->arena, &s->ranking, (heap_entry){rank_of(s, &j->moves.items[i].after), i})) {
            return false;
        }
    }
    pz_count_steps(s->task->budget, 4 * j->moves.count);
    uint32_t first = node_of(s, id)->queued;
    uint32_t end = node_of(s, id)->queued = 4 * first + 4;
    for (uint32_t place = 0; place <= end && s->ranking.count > 0; place++) {
        heap_entry entry = heap_pop(&s->ranking);
        uint64_t move = pack_move(s, id, &j->moves.items[entry.value]) | (place == end ? MORE_MOVES : 0);
        if (place >= first && !queue(s, id, false, entry.priority, move)) {
            return false;
        }
    }
    return true;
}

static bool list_moves(search *s, position *p) {
    CELL_SET(boxes, s->way->board);
    choose_boxes(s->task, s->way, p, true, boxes);
    return pz_judge_moves(&s->judge, p, boxes);
}

/* A position that is no better than the best on its path stays in the niche of that one, so a
 * setback is worked on as part of the progress that it came from. */
static uint32_t find_niche(search *s, uint32_t parent) {
    uint64_t key = rank_of(s, &s->judge.now) >> s->style.detail_bits;
    uint32_t inherited = parent == NO_STATE ? NO_STATE : node_of(s, parent)->niche;
    if (s->style.inherits && inherited != NO_STATE && *state_key(&s->niches, inherited) <= key) {
        return inherited;
    }
    uint32_t hash = state_hash(&s->niches, &key);
    uint32_t id = state_find(&s->niches, &key, hash);
    if (id == NO_STATE && (id = pz_state_table_add(&s->niches, &key, hash)) != NO_STATE) {
        memset(niche_of(s, id), 0, (s->niches.record_words - 1) * sizeof(uint64_t));
        s->best_niche = key < *state_key(&s->niches, s->best_niche) ? id : s->best_niche;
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

static bool enter(search *s, position *p, uint32_t parent, uint32_t weight) {
    const way *w = s->way;
    uint64_t key[w->key_words];
    pack_key(w, p->boxes, p->player, key);
    pz_judge_position(&s->judge, p);
    uint32_t before = s->best_niche;
    node n = {.parent = parent, .niche = find_niche(s, parent), .weight = weight};
    uint32_t id = n.niche == NO_STATE ? NO_STATE : pz_state_table_add(&s->states, key, state_hash(&s->states, key));
    if (id == NO_STATE) {
        return false;
    }
    if (K(DBG, 0) > 1 && before != s->best_niche) {
        const int16_t *f = s->judge.now.of;
        fprintf(stderr, "n=%u w=%u left %d late %d reg %d pin %d hot %d niches %u\n", id, weight, f[0], f[1], f[2], f[3], f[4], s->niches.count);
        DUMP(w->board, p->boxes, stage_after(&s->judge.plan, s->judge.progress.stage)->boxes, p->player);
    }
    if (s->style.novelty && is_novel(s, niche_of(s, n.niche), p) && parent != NO_STATE) {
        n.weight = s->style.novelty == 1 ? node_of(s, parent)->weight : s->style.novelty == 2 ? 0 : weight / 2;
    }
    *node_of(s, id) = n;
    s->task->budget->progress.expanded++;
    int met = 0;
    if (K(WIN,0) && (is_finished(w, p) || (met = pz_meet(s->task, w, &s->states, id)))) { style y = s->style; fprintf(stderr, "WIN v=%d pull=%d met=%d lf=%d pi=%d hs=%d di=%d inh=%d lu=%d plan=%d far=%d nb=%d nov=%d seed=%d n=%u\n", s->variant, w->pulls, met, y.late_first,y.pinches,y.hotspots,y.distance,y.inherits,y.unpacks,y.planned,y.far,y.detail_bits,y.novelty,y.seed!=0,id); }
    if (is_finished(w, p)) {
        pz_offer_state(s->task, w, &s->states, id);
        return false;
    }
    if (pz_meet(s->task, w, &s->states, id) || !list_moves(s, p)) {
        return false;
    }
    for (feature wanted = 0; wanted < DISTANCE; wanted++) {
        if (K(ADV, 31) >> wanted & 1 && !ask_advisor(s, id, p, wanted)) {
            return false;
        }
    }
    return queue_some_moves(s, id);
}

static bool take_up(search *s, heap_entry entry) {
    const way *w = s->way;
    uint32_t id = (uint32_t)(entry.value >> 35);
    POSITION(p, w->board);
    unpack_key(w, state_key(&s->states, id), &p);
    if (entry.value & MORE_MOVES) {
        pz_flood(w->board, p.open, p.player, p.region);
        pz_judge_position(&s->judge, &p);
        return list_moves(s, &p) && queue_some_moves(s, id);
    }
    int to = w->cell_of[entry.value >> 3 & UINT16_MAX];
    play(w, &p, w->cell_of[entry.value >> 19 & UINT16_MAX], to, (int)(entry.value & 3));
    return !is_worth_entering(s, &p, to) || enter(s, &p, id, (uint32_t)(entry.priority >> RANK_BITS));
}

static pz_heap *choose_niche(search *s) {
    pz_heap *moves = &niche_of(s, s->best_niche)->moves;
    if (++s->turns % (uint64_t)K(BT, 2) == 0 && moves->count > 0) {
        return moves;
    }
    do {
        s->next_niche = (s->next_niche + 1) % s->niches.count;
        moves = &niche_of(s, s->next_niche)->moves;
    } while (moves->count == 0);
    return moves;
}

static turn_end run(void *self, int64_t until) {
    search *s = self;
    task *t = s->task;
    while (turn_goes_on(t, until)) {
        if (t->cost != NO_SOLUTION) {
            return RETIRED;
        }
        if (s->waiting == 0) {
            raise_bound(t, NO_SOLUTION);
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
    return enter(self, start, NO_STATE, 0);
}

static bool make_plan(search *s) {
    plan *pl = &s->judge.plan;
    if (s->style.planned) {
        return pz_find_plan(pl, s->task, s->arena, s->way, K(PW, 10) * 1000000, s->style.seed, s->style.far);
    }
    return pz_plan_begin(pl, s->arena, s->way) && pz_plan_add(pl, s->arena, s->way->targets, NO_CELL) && pz_plan_finish(pl, s->arena);
}

static void *open_search(task *t, pz_arena *arena, const way *w, int variant) {
    search *s = PZ_NEW(arena, search, 1);
    if (!s) {
        return NULL;
    }
    *s = (search){.task = t, .arena = arena, .way = w, .variant = variant,
                  .judge = {.task = t, .arena = arena, .hotspots = pz_find_hotspots(arena, w), .heat = PZ_NEW(arena, int16_t, (size_t)w->square_count)}};
    uint64_t h = ((uint64_t)variant * 2 + w->pulls + (uint64_t)K(SALT,0) * 1000) * 0x9E3779B97F4A7C15; h ^= h >> 29; h *= 0xBF58476D1CE4E5B9; h ^= h >> 32;
    s->style = variant == 0 ? (style){1,1,1,1,1,0,1,K(PFAR,1),22,0,0} : (style){h&1, (h>>1&3)!=0, (h>>3&3)!=0, h>>5&1, h>>6&1, h>>7&1, (h>>8&7)!=0, h>>11&1, (int[]){29,22,22,13}[h>>12&3], (int[]){0,0,1,3}[h>>14&3], h>>16&1 ? (uint32_t)(h>>32) : 0};
    s->judge.number_of = PZ_NEW(arena, int, (size_t)w->square_count);
bool ready = s->judge.heat && s->judge.number_of && pz_pairing_open(&s->judge.pairing, arena, w->board) && make_plan(s) && pz_bound_open(&s->bound, t, arena, w, NULL) &&
                 pz_state_table_init(&s->states, arena, w->key_words, sizeof(node)) && pz_state_table_init(&s->niches, arena, 1, sizeof(niche) + DIRECTIONS * (size_t)w->board->tiles * sizeof(uint64_t));
    s->bound.credit = 1000000;
    pz_show_states(t, arena, w, &s->states);
    return ready && pz_each_start(w, enter_start, s) ? s : NULL;
}

const engine pz_feature_search = {open_search, run};
