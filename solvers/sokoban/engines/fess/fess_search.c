/* The feature-space search, FESS (Shoham and Schaeffer, "The FESS Algorithm", CoG 2020): the
 * engine that finds solutions to hard levels.
 *
 * A move takes one box any distance. Positions with the same features (evaluator.h) share a
 * *feature cell*, and the cells are served in turn. So every kind of progress gets a share of
 * the work, and a position that looks good but is dead can't take it all. For each feature, an
 * *advisor* picks the best move that lowers it. Within a cell the move with the least *weight*
 * is played first: the weight counts the moves on its path that no advisor picked. Most searches
 * also *explore*: they put off the moves that they have often made (move_counts.h).
 *
 * The plain search discards only dead positions, so an empty queue proves the level unsolvable.
 * The cost-bounded search also discards positions that can't beat the best solution's pushes,
 * and proves nothing. */
#include "core/heap.h"
#include "sokoban/board/move_counts.h"
#include "sokoban/engines/best_first/history.h"
#include "sokoban/engines/engines.h"
#include "sokoban/engines/fess/fess_config.h"
#include "sokoban/engines/fess/hotspots.h"

enum { UNADVISED_WEIGHT = 4, ADVISOR_TRIES = 6, PLANNING_WORK = 10000000, TABLE_CREDIT = 1000000 };

/* A queued move of a box from one live square to another, packed into a heap entry's value. */
typedef union {
    struct {
        uint64_t direction : 2;
        uint64_t
            queues_more : 1; /* not a move, but a reminder to queue more of the state's moves */
        uint64_t to : 16, from : 16, state : 29;
    };
    uint64_t bits;
} queued_move;

/* A heap entry's priority has the weight above the RANK_BITS of the move's rank. */
enum { MAX_WEIGHT = (1 << (64 - RANK_BITS)) - 1 };

typedef struct {
    uint32_t parent, feature_cell;
    int weight, pushes;
    uint32_t queued; /* how many of its moves have been queued, best first */
} node;

typedef struct {
    pz_heap moves;
    uint64_t seen[]; /* by direction: the boxes that some position here could move */
} feature_cell;

typedef struct {
    solve_context *ctx;
    pz_arena *arena;
    const search_direction *search_dir;
    fess_config config;
    int max_pushes;
    evaluator evaluator;
    matching_bound bound;
    pz_state_table states, feature_cells;
    pz_heap ranking;
    uint32_t next_cell, best_cell;
    bool best_is_next;
    size_t waiting;
    waypoint *own_waypoint; /* see pz_note_best_position */
    move_counts *played;    /* NULL unless it explores */
} search;

static node *node_of(const search *s, uint32_t id) {
    return state_data(&s->states, id);
}

static feature_cell *feature_cell_of(const search *s, uint32_t id) {
    return state_data(&s->feature_cells, id);
}

static bool queue(search *s, uint32_t id, const box_move *m, int weight, bool queues_more) {
    const node *n = node_of(s, id);
    const int *square_of = s->search_dir->square_of;
    int added_excess = m->after.of[EXCESS_PUSHES] - s->evaluator.now.of[EXCESS_PUSHES];
    weight += n->weight + s->config.excess_weight * added_excess / 2;
    weight = min_int(max_int(weight, 0), MAX_WEIGHT);
    queued_move move = {.direction = (unsigned)m->direction & 3,
                        .queues_more = queues_more,
                        .to = (uint16_t)square_of[m->to],
                        .from = (uint16_t)square_of[m->box],
                        .state = id & 0x1FFFFFFF};
    s->waiting++;
    return heap_push(s->arena, &feature_cell_of(s, n->feature_cell)->moves,
                     (heap_entry){(uint64_t)weight << RANK_BITS | m->rank, move.bits});
}

static void play(const search_direction *sd, position *p, int box, int to, int direction) {
    move_box(p, box, to);
    normalise_player(sd->board, p, player_before(sd, to, direction));
}

static uint32_t find_state(const search *s, const position *p) {
    uint64_t key[s->search_dir->key_words];
    pack_key(s->search_dir, p->boxes, p->player, key);
    return state_find(&s->states, key, state_hash(&s->states, key));
}

/* Whether the position is new and not known to be dead. These tests are expensive, so they are
 * made only for a move that has been chosen. */
static bool is_worth_entering(search *s, const position *p, int moved, int pushes) {
    const board *b = s->search_dir->board;
    pz_count_steps(s->ctx->budget, 48 + 12 * (size_t)b->tiles + 8 * (size_t)b->box_count);
    uint32_t id = find_state(s, p);
    if (id != NO_STATE && (!s->config.excess_weight || node_of(s, id)->pushes <= pushes)) {
        return false;
    }
    int left = pz_bound_of(&s->bound, p);
    return left != NO_MATCHING && left <= s->max_pushes - pushes &&
           !is_corral_deadlock(s->ctx, s->search_dir, p, moved);
}

/* Whether a move lowers the wanted feature. An advisor of a minor feature may not undo a step of
 * the plan or add a region. */
static bool suits(feature wanted, const features *now, const features *after) {
    return after->of[wanted] < now->of[wanted] &&
           (wanted <= OUT_OF_PLAN || (after->of[STEPS_LEFT] <= now->of[STEPS_LEFT] &&
                                      after->of[REGIONS] <= now->of[REGIONS]));
}

static box_move *best_for(search *s, feature wanted) {
    box_move *best = NULL;
    for (size_t i = 0; i < s->evaluator.moves.count; i++) {
        box_move *m = &s->evaluator.moves.items[i];
        if (suits(wanted, &s->evaluator.now, &m->after) && !m->rejected &&
            (!best || m->rank < best->rank)) {
            best = m;
        }
    }
    pz_count_steps(s->ctx->budget, s->evaluator.moves.count / 2);
    return best;
}

static bool ask_advisor(search *s, uint32_t id, const position *p, feature wanted) {
    box_move *m = NULL;
    for (int tries = 0; tries < ADVISOR_TRIES && (m = best_for(s, wanted)) && !m->advised;
         tries++) {
        DECLARE_POSITION(next, s->search_dir->board);
        place_boxes(s->search_dir->board, &next, p->boxes);
        play(s->search_dir, &next, m->box, m->to, m->direction);
        m->advised = is_worth_entering(s, &next, m->to, node_of(s, id)->pushes + m->pushes);
        m->rejected = !m->advised;
        if (m->advised) {
            return queue(s, id, m, 0, false);
        }
    }
    return true;
}

static int familiarity_of(const search *s, const position *p, const box_move *m) {
    return s->played ? familiarity(s->played, s->search_dir->board, p->boxes, m->box, m->to) : 0;
}

/* Most moves are never played, so this queues only the next few, and a reminder to queue more. */
static bool queue_some_moves(search *s, uint32_t id, const position *p) {
    const evaluator *e = &s->evaluator;
    s->ranking.count = 0;
    for (size_t i = 0; i < e->moves.count; i++) {
        const box_move *m = &e->moves.items[i];
        uint64_t excess =
            s->config.excess_weight ? (uint64_t)min_int(m->after.of[EXCESS_PUSHES], 4095) : 0;
        if (!heap_push(s->arena, &s->ranking, (heap_entry){excess << RANK_BITS | m->rank, i})) {
            return false;
        }
    }
    pz_count_steps(s->ctx->budget, 4 * e->moves.count);
    uint32_t first = node_of(s, id)->queued;
    uint32_t end = 4 * first + 4;
    node_of(s, id)->queued = end;
    for (uint32_t place = 0; place <= end && s->ranking.count > 0; place++) {
        const box_move *m = &e->moves.items[heap_pop(&s->ranking).value];
        int weight = UNADVISED_WEIGHT + s->config.familiarity_weight * familiarity_of(s, p, m);
        if (place >= first && !queue(s, id, m, weight, place == end)) {
            return false;
        }
    }
    return true;
}

static void evaluate_position(search *s, const position *p, int pushes) {
    pz_evaluate_position(&s->evaluator, p);
    if (s->config.excess_weight) {
        int total = pushes + pz_bound_of(&s->bound, p);
        s->evaluator.now.of[EXCESS_PUSHES] =
            (int16_t)min_int(max_int(total - s->ctx->best.lower_bound, 0), INT16_MAX / 2);
        s->evaluator.bound = &s->bound;
        s->evaluator.spare_pushes = s->max_pushes - total;
    }
}

/* Familiarity changes as the search goes on, so ranks that include it can't be found again. */
static bool list_moves(search *s, position *p, bool ranks_by_familiarity) {
    DECLARE_CELL_SET(boxes, s->search_dir->board);
    choose_boxes(s->ctx, s->search_dir, p, true, boxes);
    if (!pz_evaluate_moves(&s->evaluator, p, boxes)) {
        return false;
    }
    for (size_t i = 0; i < s->evaluator.moves.count; i++) {
        box_move *m = &s->evaluator.moves.items[i];
        m->after.of[FAMILIARITY] = (int16_t)(ranks_by_familiarity ? familiarity_of(s, p, m) : 0);
        m->rank = rank_by(&s->config, &m->after, s->config.ranked_features);
    }
    return true;
}

static uint32_t find_feature_cell(search *s, uint32_t parent) {
    uint64_t key = rank_by(&s->config, &s->evaluator.now, s->config.cell_features);
    if (s->config.inherits_cell && parent != NO_STATE &&
        *state_key(&s->feature_cells, node_of(s, parent)->feature_cell) <= key) {
        return node_of(s, parent)->feature_cell;
    }
    uint32_t id = pz_state_table_enter(&s->feature_cells, &key);
    if (id != NO_STATE && key < *state_key(&s->feature_cells, s->best_cell)) {
        s->best_cell = id;
    }
    return id;
}

/* Whether the position allows a push that no earlier position in the cell did. Records its
 * pushes. */
static bool is_novel(const search *s, feature_cell *n, const position *p) {
    const board *b = s->search_dir->board;
    uint64_t fresh = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        uint64_t *seen = n->seen + (ptrdiff_t)direction * b->tiles;
        for (int tile = 0; tile < b->tiles; tile++) {
            uint64_t movable = movable_boxes(s->search_dir, p->boxes, p->region, tile, direction);
            fresh |= movable & ~seen[tile];
            seen[tile] |= movable;
        }
    }
    return fresh != 0;
}

static uint32_t add_node(search *s, const position *p, node n) {
    uint64_t key[s->search_dir->key_words];
    pack_key(s->search_dir, p->boxes, p->player, key);
    n.feature_cell = find_feature_cell(s, n.parent);
    uint32_t id = n.feature_cell == NO_STATE ? NO_STATE : pz_state_table_enter(&s->states, key);
    if (id == NO_STATE) {
        return NO_STATE;
    }
    if (s->config.novelty && is_novel(s, feature_cell_of(s, n.feature_cell), p) &&
        n.parent != NO_STATE) {
        n.weight = s->config.novelty == FREE_MOVE
                       ? max_int(n.weight - UNADVISED_WEIGHT, node_of(s, n.parent)->weight)
                       : n.weight / 2;
    }
    *node_of(s, id) = n;
    s->ctx->budget->progress.expanded++;
    return id;
}

/* Adds a position, and queues its moves. False when the engine must end, as it does once it has
 * found a solution. */
static bool enter(search *s, position *p, node n) {
    evaluate_position(s, p, n.pushes);
    uint32_t best_cell_before = s->best_cell;
    uint32_t id = add_node(s, p, n);
    if (id != NO_STATE && is_finished(s->search_dir, p)) {
        pz_offer_state(s->ctx, s->search_dir, &s->states, id);
        return false;
    }
    if (id == NO_STATE ||
        (!s->config.excess_weight && pz_meet(s->ctx, s->search_dir, &s->states, id)) ||
        !list_moves(s, p, true)) {
        return false;
    }
    if (s->best_cell != best_cell_before && s->ctx->history && !s->config.excess_weight) {
        pz_note_best_position(s->ctx, s->search_dir, p->boxes, state_key(&s->states, id),
                              &s->own_waypoint);
    }
    for (feature wanted = STEPS_LEFT; wanted <= HOTSPOTS; wanted++) {
        if (!ask_advisor(s, id, p, wanted)) {
            return false;
        }
    }
    bool went_well = queue_some_moves(s, id, p);
    if (s->played) {
        /* The reminder will rank the moves without their familiarity, so it starts again from the
         * first. If it went on from here, it could skip a move. */
        node_of(s, id)->queued = 0;
    }
    return went_well;
}

static int pushes_of(search *s, position *p, int box, int to, int direction) {
    box_paths *paths = &s->ctx->paths;
    pz_flood(s->search_dir->board, p->open, p->player, p->region);
    pz_find_box_paths(paths, s->search_dir, p, box, (path_limits){0});
    const box_placement *placement = paths->placements + paths->count - 1;
    while (placement > paths->placements &&
           (placement->cell != to || placement->direction != direction)) {
        placement--;
    }
    return placement->pushes;
}

static bool process_entry(search *s, heap_entry entry) {
    const search_direction *sd = s->search_dir;
    queued_move move = {.bits = entry.value};
    uint32_t id = move.state;
    DECLARE_POSITION(p, sd->board);
    unpack_key(sd, state_key(&s->states, id), &p);
    if (move.queues_more) {
        pz_flood(sd->board, p.open, p.player, p.region);
        evaluate_position(s, &p, node_of(s, id)->pushes);
        return list_moves(s, &p, false) && queue_some_moves(s, id, &p);
    }
    int box = sd->cell_of[move.from];
    int to = sd->cell_of[move.to];
    int direction = move.direction;
    node n = {.parent = id, .weight = (int)(entry.priority >> RANK_BITS)};
    n.pushes =
        s->config.excess_weight ? node_of(s, id)->pushes + pushes_of(s, &p, box, to, direction) : 0;
    play(sd, &p, box, to, direction);
    if (s->played) {
        count_move(s->played, sd->board, p.boxes, to);
        n.weight = min_int(n.weight, node_of(s, id)->weight + s->config.inherited_weight);
    }
    return !is_worth_entering(s, &p, to, n.pushes) || enter(s, &p, n);
}

/* The best cell so far gets every second move, and the others are served in turn. */
static pz_heap *choose_feature_cell(search *s) {
    pz_heap *moves = &feature_cell_of(s, s->best_cell)->moves;
    s->best_is_next = !s->best_is_next;
    for (bool chosen = !s->best_is_next && moves->count > 0; !chosen; chosen = moves->count > 0) {
        s->next_cell = (s->next_cell + 1) % s->feature_cells.count;
        moves = &feature_cell_of(s, s->next_cell)->moves;
        pz_count_steps(s->ctx->budget, 1);
    }
    return moves;
}

static void limit_pushes(search *s) {
    const solve_context *ctx = s->ctx;
    int gap = best_pushes(ctx) - 1 - ctx->best.lower_bound;
    s->max_pushes = s->config.excess_weight
                        ? ctx->best.lower_bound + (int)((int64_t)gap * s->config.slack / 4)
                        : INT32_MAX;
}

static slice_end run(void *self, int64_t until) {
    search *s = self;
    solve_context *ctx = s->ctx;
    limit_pushes(s);
    while (slice_continues(ctx, until)) {
        if (s->waiting == 0) {
            if (!s->config.excess_weight && !has_solution(ctx)) {
                pz_offer_bound(&ctx->best, NO_SOLUTION);
            }
            return ENGINE_ENDED;
        }
        s->waiting--;
        if (!process_entry(s, heap_pop(choose_feature_cell(s))) || !pz_spend(ctx->budget, 32)) {
            return ENGINE_ENDED;
        }
    }
    return SLICE_USED;
}

static bool enter_start(void *self, position *start) {
    return enter(self, start, (node){.parent = NO_STATE}) &&
           pz_spend(((search *)self)->ctx->budget, 1);
}

static bool open_evaluator(search *s) {
    evaluator *e = &s->evaluator;
    if (!pz_evaluator_open(e, s->ctx, s->arena, s->search_dir)) {
        return false;
    }
    if (!s->config.builds_tables) {
        return pz_plan_without_order(&e->plan, s->arena, s->search_dir);
    }
    e->hotspots = pz_hotspots_of(s->ctx, s->search_dir);
    return pz_find_plan(&e->plan, s->ctx, s->arena, s->search_dir, PLANNING_WORK,
                        s->config.plan_seed, s->config.parks_far);
}

static void *open_with(solve_context *ctx, pz_arena *arena, const search_direction *sd,
                       fess_config chosen) {
    search *s = PZ_NEW(arena, search, 1);
    if (!s) {
        return NULL;
    }
    *s = (search){.ctx = ctx, .arena = arena, .search_dir = sd, .config = chosen};
    if (chosen.familiarity_weight > 0 && !(s->played = PZ_NEW_ZEROED(arena, move_counts, 1))) {
        return NULL;
    }
    size_t cell_size =
        sizeof(feature_cell) + DIRECTIONS * (size_t)sd->board->tiles * sizeof(uint64_t);
    if (!open_evaluator(s) || !pz_bound_open(&s->bound, ctx, arena, sd) ||
        !pz_state_table_init(&s->states, arena, sd->key_words, sizeof(node)) ||
        !pz_state_table_init(&s->feature_cells, arena, 1, cell_size)) {
        return NULL;
    }
    s->bound.credit = chosen.builds_tables ? TABLE_CREDIT : s->bound.credit;
    limit_pushes(s);

    return pz_visit_starts(sd, enter_start, s) ? s : NULL;
}

static void *open_search(solve_context *ctx, pz_arena *arena, const search_direction *sd,
                         int variant) {
    return open_with(ctx, arena, sd, pz_fess_config(variant, sd->pulls, false));
}

static void *open_cost_bounded(solve_context *ctx, pz_arena *arena, const search_direction *sd,
                               int variant) {
    return open_with(ctx, arena, sd, pz_fess_config(variant, sd->pulls, true));
}

const engine pz_fess = {.open = open_search, .run = run};
const engine pz_cost_bounded_fess = {.open = open_cost_bounded, .run = run};
