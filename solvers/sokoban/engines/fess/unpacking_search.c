/* Finds a packing plan by unpacking the targets, as in Shoham and Schaeffer's FESS (2020).
 *
 * The search starts with every target filled, and moves boxes in the reverse direction. A box
 * that can reach a *sink*, a cell where a box really starts, is removed from the board. All
 * boxes that can be removed at once form a layer. Only when none can be removed does it search
 * for a box to park elsewhere. The events, read backward, are the plan. Every box must be
 * matched to a sink of its own, or else all boxes might leave through a door that only a few can
 * use. */
#include "core/heap.h"
#include "core/random.h"
#include "sokoban/deadlocks/freeze.h"
#include "sokoban/engines/fess/bipartite_matching.h"
#include "sokoban/engines/fess/packing_plan.h"

enum { NO_EVENT = -1 };

/* A box leaves the cell `from`. It is parked on `to`, or removed if `to` is NO_CELL. */
typedef struct {
    int previous, from, to;
    int player; /* his cell just before the move */
    bool starts_layer;
    uint64_t *sinks; /* for a removed box: the sinks that it could reach */
} event;

typedef struct {
    int last_event, detours;
    uint32_t feature_cell;
} unpacking;

typedef struct {
    solve_context *ctx;
    pz_arena *arena;
    const search_direction *search_dir; /* the reverse of the plan's direction */
    pz_random random;
    bool randomised; /* a removable box is sometimes left for a later layer */
    bool parks_far;
    distances bare;
    uint64_t *sinks_from; /* by box state: the sinks that a lone box can reach */
    pz_state_table states;
    /* A heap of moves for each combination of the boxes left, the boxes unmoved and the regions. */
    pz_state_table feature_cells;
    PZ_ARRAY(event) events;
    uint32_t best;
    int fewest_off_target;
    bipartite_matching assignment;
    int *number_of; /* by cell: a box's number in the assignment */
} planner;

static unpacking *unpacking_of(const planner *p, uint32_t id) {
    return state_data(&p->states, id);
}

static const uint64_t *bare_sinks(const planner *p, int box, int player) {
    return p->sinks_from +
           (size_t)box_state_of(&p->bare.box_states, box, player) * p->assignment.words;
}

static bool list_bare_sinks(planner *p) {
    size_t words = p->assignment.words;
    p->sinks_from =
        PZ_NEW_ZEROED(p->arena, uint64_t, (size_t)p->bare.box_states.state_count * words);
    for (int box_state = 0; p->sinks_from && box_state < p->bare.box_states.state_count;
         box_state++) {
        for (int sink = 0; sink < p->bare.width; sink++) {
            p->sinks_from[(size_t)box_state * words + (size_t)sink / 64] |=
                box_state_row(&p->bare, box_state)[sink] == UNREACHABLE ? 0 : bit_of(sink);
        }
        if (!pz_spend(p->ctx->budget, (size_t)p->bare.width / 2)) {
            return false;
        }
    }
    return p->sinks_from != NULL;
}

/* Matches the removed boxes and those on the board to sinks. False if some box gets none. */
static bool match_boxes_to_sinks(planner *p, const position *at, int last_event) {
    bipartite_matching *pairs = &p->assignment;
    bipartite_clear(pairs);
    for (size_t word = 0; word < pairs->words; word++) {
        pairs->offered[word] = pairs->vacant[word] = UINT64_MAX;
    }
    for (int index = last_event; index != NO_EVENT; index = p->events.items[index].previous) {
        if (p->events.items[index].sinks) {
            bipartite_add(pairs, p->events.items[index].sinks);
        }
    }
    FOR_EACH_CELL (box, p->search_dir->board, at->boxes) {
        p->number_of[box] = bipartite_add(pairs, bare_sinks(p, box, at->player));
    }
    return pz_bipartite_maximise(pairs) == 0;
}

/* If the box can be removed, adds that event and returns true. */
static bool try_removing(planner *p, const position *at, int box, int *last_event,
                         bool starts_layer) {
    const search_direction *sd = p->search_dir;
    box_paths *paths = &p->ctx->paths;
    pz_find_box_paths(paths, sd, at, box, (path_limits){0});
    uint64_t sinks[p->assignment.words];
    memset(sinks, 0, sizeof sinks);
    const box_placement *nearest = NULL;
    for (const box_placement *placement = paths->placements + 1;
         placement < paths->placements + paths->count; placement++) {
        if (has(sd->targets, placement->cell) && placement->cell != box) {
            set_add(sinks, p->bare.target_of[placement->cell]);
            nearest = nearest ? nearest : placement;
        }
    }
    if (!nearest) {
        return false;
    }
    while (nearest->previous != 0) {
        nearest = paths->placements + nearest->previous;
    }
    event removal = {*last_event,  box, NO_CELL, player_before(sd, box, nearest->direction),
                     starts_layer, NULL};
    int number = p->number_of[box];
    const uint64_t *before = p->assignment.allowed_slots[number];
    pz_bipartite_change(&p->assignment, number, sinks);
    if (pz_bipartite_maximise(&p->assignment) == 0) {
        removal.sinks = PZ_NEW(p->arena, uint64_t, p->assignment.words);
    }
    if (!removal.sinks || !PZ_APPEND(p->arena, &p->events, removal)) {
        pz_bipartite_change(&p->assignment, number, before);
        return false;
    }
    memcpy(removal.sinks, sinks, sizeof sinks);
    pz_bipartite_change(&p->assignment, number, removal.sinks);
    *last_event = (int)p->events.count - 1;
    return true;
}

/* Removes layers of boxes until none can be removed. A box on a sink may never need to move, so
 * only the search removes it. */
static void remove_free_boxes(planner *p, position *at, int *last_event) {
    const board *b = p->search_dir->board;
    DECLARE_CELL_SET(staying, b);
    for (bool goes_on = true; goes_on && pz_spend(p->ctx->budget, 16 * (size_t)b->tiles);) {
        bool removed = false;
        goes_on = false;
        set_copy(b, staying, at->boxes);
        FOR_EACH_CELL_WHERE (box, tile, b,
                             at->boxes[tile] & ~p->search_dir->targets[tile] &
                                 adjacent_to(b, at->region, tile)) {
            if (p->randomised && random_chance(&p->random, 30)) {
                goes_on = true;
            } else if (try_removing(p, at, box, last_event, !removed)) {
                set_remove(staying, box);
                removed = goes_on = true;
            }
        }
        place_boxes(b, at, staying);
        normalise_player(b, at, at->player);
    }
}

/* A queued move of a box from one live square to another, packed into a heap entry's value. */
typedef union {
    struct {
        uint64_t direction : 2, to : 16, from : 16, state : 30;
    };
    uint64_t bits;
} queued_move;

static bool queue_move(planner *p, uint32_t id, int box, const box_placement *placement,
                       int added_regions) {
    const search_direction *sd = p->search_dir;
    const unpacking *u = unpacking_of(p, id);
    int nearness =
        (p->parks_far ? UINT16_MAX - min_int(placement->pushes, UINT16_MAX) : placement->pushes) +
        (p->randomised ? random_between(&p->random, 0, 7) : 0);
    uint64_t rank = (uint64_t)(u->detours + added_regions + DIRECTIONS) << 20 | (uint64_t)nearness;
    queued_move move = {.direction = placement->direction & 3U,
                        .to = (uint16_t)sd->square_of[placement->cell],
                        .from = (uint16_t)sd->square_of[box],
                        .state = id & 0x3FFFFFFF};
    return heap_push(p->arena, state_data(&p->feature_cells, u->feature_cell),
                     (heap_entry){rank, move.bits});
}

/* Queues the moves of one box. A move to the box's own cell stands for removing it. */
static bool queue_moves_of(planner *p, uint32_t id, position *at, int box) {
    const search_direction *sd = p->search_dir;
    box_paths *paths = &p->ctx->paths;
    pz_find_box_paths(paths, sd, at, box, (path_limits){0});
    if (paths->count == 1) {
        return true;
    }
    int parts =
        pz_count_adjacent_regions(paths, sd->board, at->open, box, paths->placements[0].sides);
    bool queued = !has(sd->targets, box) || queue_move(p, id, box, paths->placements, -DIRECTIONS);
    flip_box(at, box);
    for (const box_placement *placement = paths->placements + 1;
         queued && placement < paths->placements + paths->count; placement++) {
        flip_box(at, placement->cell);
        if (placement->cell != box && !is_freeze_deadlock(sd, at->boxes, placement->cell)) {
            queued = queue_move(p, id, box, placement,
                                pz_count_adjacent_regions(paths, sd->board, at->open,
                                                          placement->cell, placement->sides) -
                                    parts);
        }
        flip_box(at, placement->cell);
    }
    flip_box(at, box);
    return queued && pz_spend(p->ctx->budget, 12 * (size_t)paths->count);
}

static uint32_t find_feature_cell(planner *p, const position *at) {
    const board *b = p->search_dir->board;
    DECLARE_CELL_SET(unmoved, b);
    set_intersection(b, unmoved, at->boxes, p->search_dir->sources);
    uint64_t key = (uint64_t)set_size(b, at->boxes) << 32 | (uint64_t)(set_size(b, unmoved)) << 16 |
                   (uint64_t)(pz_count_regions(b, at->open));
    return pz_state_table_enter(&p->feature_cells, &key);
}

static bool enter(planner *p, position *at, unpacking u) {
    const board *b = p->search_dir->board;
    remove_free_boxes(p, at, &u.last_event);
    uint64_t key[p->search_dir->key_words];
    pack_key(p->search_dir, at->boxes, at->player, key);
    uint32_t hash = state_hash(&p->states, key);
    if (state_find(&p->states, key, hash) != NO_STATE) {
        return true;
    }
    u.feature_cell = find_feature_cell(p, at);
    uint32_t id = u.feature_cell == NO_STATE ? NO_STATE : pz_state_table_add(&p->states, key, hash);
    if (id == NO_STATE) {
        return false;
    }
    *unpacking_of(p, id) = u;
    DECLARE_CELL_SET(boxes, b);
    set_difference(b, boxes, at->boxes, p->search_dir->targets);
    if (set_size(b, boxes) < p->fewest_off_target) {
        p->fewest_off_target = set_size(b, boxes);
        p->best = id;
    }
    choose_boxes(p->ctx, p->search_dir, at, false, boxes);
    FOR_EACH_CELL_WHERE (box, tile, b, boxes[tile] & adjacent_to(b, at->region, tile)) {
        if (!queue_moves_of(p, id, at, box)) {
            return false;
        }
    }
    return true;
}

static bool enter_start(void *self, position *start) {
    return !match_boxes_to_sinks(self, start, NO_EVENT) ||
           enter(self, start, (unpacking){.last_event = NO_EVENT});
}

static bool play(planner *p, queued_move move) {
    const search_direction *sd = p->search_dir;
    uint32_t id = move.state;
    int box = sd->cell_of[move.from];
    int to = sd->cell_of[move.to];
    unpacking u = *unpacking_of(p, id);
    u.detours++;
    DECLARE_POSITION(at, sd->board);
    unpack_key(sd, state_key(&p->states, id), &at);
    pz_flood(sd->board, at.open, at.player, at.region);
    if (to == box) {
        if (!match_boxes_to_sinks(p, &at, u.last_event) ||
            !try_removing(p, &at, box, &u.last_event, true)) {
            return true;
        }
        flip_box(&at, box);
        normalise_player(sd->board, &at, at.player);
        return enter(p, &at, u);
    }
    event waiting = {
        u.last_event, box,
        to,           sd->board->next[box][__builtin_ctz(sides_in(sd->board, at.region, box))],
        true,         NULL};
    move_box(&at, box, to);
    normalise_player(sd->board, &at, player_before(sd, to, move.direction));
    if (!match_boxes_to_sinks(p, &at, u.last_event) || is_corral_deadlock(p->ctx, sd, &at, to)) {
        return true;
    }
    u.last_event = (int)p->events.count;
    return PZ_APPEND(p->arena, &p->events, waiting) && enter(p, &at, u);
}

/* The feature cells are served in turn, so that a dead end with few boxes left can't take all
 * the work. */
static bool search(planner *p, int64_t until) {
    pz_budget *budget = p->ctx->budget;
    for (uint32_t id = 0, idle = 0;
         idle < p->feature_cells.count && p->fewest_off_target > 0 && pz_work_done(budget) < until;
         id = (id + 1) % p->feature_cells.count) {
        pz_heap *moves = state_data(&p->feature_cells, id);
        idle = moves->count > 0 ? 0 : idle + 1;
        if (moves->count > 0 &&
            (!play(p, (queued_move){.bits = heap_pop(moves).value}) || !pz_spend(budget, 200))) {
            return false;
        }
    }
    return true;
}

static bool write_plan(const planner *p, plan *pl, pz_arena *arena) {
    const board *b = p->search_dir->board;
    DECLARE_POSITION(at, b);
    unpack_key(p->search_dir, state_key(&p->states, p->best), &at);
    if (first_cell(b, at.boxes) != NO_CELL && !pz_plan_add(pl, arena, at.boxes, NO_CELL)) {
        return false;
    }
    for (int index = unpacking_of(p, p->best)->last_event; index != NO_EVENT;
         index = p->events.items[index].previous) {
        const event *e = &p->events.items[index];
        set_add(at.boxes, e->from);
        if (e->to != NO_CELL) {
            set_remove(at.boxes, e->to);
        }
        if (e->starts_layer && !pz_plan_add(pl, arena, at.boxes, e->player)) {
            return false;
        }
    }
    return true;
}

static bool open_planner(planner *p) {
    const search_direction *sd = p->search_dir;
    p->number_of = PZ_NEW(p->arena, int, cell_count(sd->board));
    if (!p->number_of || !pz_bipartite_open(&p->assignment, p->arena, sd->board)) {
        return false;
    }
    if (!pz_distances_open(&p->bare, p->arena, sd, NULL, NULL) || !list_bare_sinks(p)) {
        return false;
    }
    return pz_state_table_init(&p->states, p->arena, sd->key_words, sizeof(unpacking)) &&
           pz_state_table_init(&p->feature_cells, p->arena, 1, sizeof(pz_heap));
}

static bool make_plan(planner *p, plan *pl, pz_arena *arena, int64_t max_work) {
    const search_direction *sd = p->search_dir->reverse;
    if (!pz_visit_starts(p->search_dir, enter_start, p) ||
        !search(p, pz_work_done(p->ctx->budget) + max_work)) {
        return false;
    }
    if (p->states.count == 0) {
        return pz_plan_without_order(pl, arena, sd);
    }
    return pz_plan_begin(pl, arena, sd) && write_plan(p, pl, arena) && pz_plan_finish(pl, arena);
}

bool pz_find_plan(plan *pl, solve_context *ctx, pz_arena *arena, const search_direction *sd,
                  int64_t max_work, uint32_t seed, bool parks_far) {
    pz_arena scratch = pz_arena_open(ctx->budget);
    planner p = {.ctx = ctx,
                 .arena = &scratch,
                 .search_dir = sd->reverse,
                 .random = {seed},
                 .randomised = seed != 0,
                 .parks_far = parks_far,
                 .fewest_off_target = INT32_MAX};
    bool found = open_planner(&p) && make_plan(&p, pl, arena, max_work);
    pz_arena_close(&scratch);
    return found;
}

bool pz_needs_parking(solve_context *ctx, const search_direction *sd) {
    pz_arena scratch = pz_arena_open(ctx->budget);
    planner p = {
        .ctx = ctx, .arena = &scratch, .search_dir = sd->reverse, .fewest_off_target = INT32_MAX};
    bool is_known = open_planner(&p) && pz_visit_starts(p.search_dir, enter_start, &p);
    pz_arena_close(&scratch);
    return is_known && p.fewest_off_target > 0;
}
