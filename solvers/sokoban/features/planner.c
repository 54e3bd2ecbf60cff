/* Finds a packing plan by unpacking.
 *
 * It starts with every target filled, and moves boxes the other way. A box that can get to a cell
 * where one really starts, a *sink*, is taken off the board. All that can go at once make a layer.
 * Only when none can go does it search, for a box to move aside. Read backward, that is the plan.
 * Every box must be left a sink of its own, or a door that few boxes can use would be given them
 * all. */
#include "core/heap.h"
#include "core/random.h"
#include "sokoban/features/pairing.h"
#include "sokoban/features/plan.h"
#include "sokoban/freeze.h"

enum { NO_EVENT = -1 };

/* A box leaves `from`: to wait on `to`, or with NO_CELL for good. */
typedef struct {
    int previous, from, to;
    int player; /* as he sets about it */
    bool starts_layer;
    uint64_t *sinks; /* those that a box which leaves for good could reach */
} event;

typedef struct {
    int last_event, detours;
    uint32_t niche;
} unpacking;

typedef struct {
    task *task;
    pz_arena *arena;
    const way *way; /* the other one */
    pz_random random;
    bool hesitates; /* it lets a box that could go stay for another layer, by lot */
    bool parks_far;
    distances bare;
    uint64_t *sinks_from; /* by stance */
    pz_state_table states;
    pz_state_table
        niches; /* a heap of moves for each count of boxes left, of those unmoved, and of regions */
    PZ_ARRAY(event) events;
    uint32_t best;
    int fewest_astray;
    pairing pairing;
    int *number_of; /* by cell: a box's number in the pairing */
} planner;

static unpacking *unpacking_of(const planner *p, uint32_t id) {
    return state_data(&p->states, id);
}

static const uint64_t *bare_sinks(const planner *p, int box, int player) {
    return p->sinks_from + (size_t)stance_of(&p->bare.sides, box, player) * p->pairing.words;
}

static bool list_bare_sinks(planner *p) {
    size_t words = p->pairing.words;
    p->sinks_from = PZ_NEW_ZEROED(p->arena, uint64_t, (size_t)p->bare.sides.stance_count * words);
    for (int stance = 0; p->sinks_from && stance < p->bare.sides.stance_count; stance++) {
        for (int sink = 0; sink < p->bare.width; sink++) {
            p->sinks_from[(size_t)stance * words + (size_t)sink / 64] |=
                stance_row(&p->bare, stance)[sink] == UNREACHABLE ? 0 : bit_of(sink);
        }
        if (!pz_spend(p->task->budget, (size_t)p->bare.width / 2)) {
            return false;
        }
    }
    return p->sinks_from != NULL;
}

/* The boxes that have left, and those on the board. False if some can't have a sink. */
static bool pair_boxes(planner *p, const position *at, int last_event) {
    pairing *pairs = &p->pairing;
    pairing_clear(pairs);
    for (size_t word = 0; word < pairs->words; word++) {
        pairs->offered[word] = pairs->vacant[word] = UINT64_MAX;
    }
    for (int index = last_event; index != NO_EVENT; index = p->events.items[index].previous) {
        if (p->events.items[index].sinks) {
            pairing_add(pairs, p->events.items[index].sinks);
        }
    }
    FOR_EACH_CELL (box, p->way->board, at->boxes[tile]) {
        p->number_of[box] = pairing_add(pairs, bare_sinks(p, box, at->player));
    }
    return pz_pairing_complete(pairs) == 0;
}

/* Adds the event if the box can leave. */
static bool try_leaving(planner *p, const position *at, int box, int *last_event,
                        bool starts_layer) {
    const way *w = p->way;
    box_paths *paths = &p->task->paths;
    pz_find_box_paths(paths, w, at, box, (path_limits){0});
    uint64_t sinks[p->pairing.words];
    memset(sinks, 0, sizeof sinks);
    const box_stop *nearest = NULL;
    for (const box_stop *stop = paths->stops + 1; stop < paths->stops + paths->count; stop++) {
        if (has(w->targets, stop->cell) && stop->cell != box) {
            set_add(sinks, p->bare.target_of[stop->cell]);
            nearest = nearest ? nearest : stop;
        }
    }
    if (!nearest) {
        return false;
    }
    while (nearest->previous != 0) {
        nearest = paths->stops + nearest->previous;
    }
    event leaving = {*last_event,  box, NO_CELL, stand_for(w, box, nearest->direction),
                     starts_layer, NULL};
    int number = p->number_of[box];
    const uint64_t *before = p->pairing.wants[number];
    pz_pairing_change(&p->pairing, number, sinks);
    bool leaves = pz_pairing_complete(&p->pairing) == 0 &&
                  (leaving.sinks = PZ_NEW(p->arena, uint64_t, p->pairing.words)) &&
                  PZ_APPEND(p->arena, &p->events, leaving);
    pz_pairing_change(&p->pairing, number,
                      leaves ? memcpy(leaving.sinks, sinks, sizeof sinks) : before);
    *last_event = leaves ? (int)p->events.count - 1 : *last_event;
    return leaves;
}

/* A box on a sink may never need to move, so it stays unless it is found to be in the way. */
static void peel_layers(planner *p, position *at, int *last_event) {
    const board *b = p->way->board;
    CELL_SET(staying, b);
    for (bool goes_on = true; goes_on && pz_spend(p->task->budget, 16 * (size_t)b->tiles);) {
        bool peeled = false;
        goes_on = false;
        SET_EACH(b, staying, at->boxes[tile])
        FOR_EACH_CELL (box, b,
                       at->boxes[tile] & ~p->way->targets[tile] & touching(b, at->region, tile)) {
            if (p->hesitates && random_chance(&p->random, 30)) {
                goes_on = true;
            } else if (try_leaving(p, at, box, last_event, !peeled)) {
                set_remove(staying, box);
                peeled = goes_on = true;
            }
        }
        place_boxes(b, at, staying);
        settle_player(b, at, at->player);
    }
}

static bool queue_move(planner *p, uint32_t id, int box, const box_stop *stop, int added_regions) {
    const way *w = p->way;
    const unpacking *u = unpacking_of(p, id);
    int nearness = (p->parks_far ? UINT16_MAX - min_int(stop->pushes, UINT16_MAX) : stop->pushes) +
                   (p->hesitates ? random_between(&p->random, 0, 7) : 0);
    uint64_t rank = (uint64_t)(u->detours + added_regions + DIRECTIONS) << 20 | (uint64_t)nearness;
    uint64_t move = (uint64_t)w->square_of[box] << 18 | (uint64_t)w->square_of[stop->cell] << 2 |
                    stop->direction;
    return heap_push(p->arena, state_data(&p->niches, u->niche),
                     (heap_entry){rank, (uint64_t)id << 34 | move});
}

/* A move to where the box stands means that it leaves. */
static bool queue_moves_of(planner *p, uint32_t id, position *at, int box) {
    const way *w = p->way;
    box_paths *paths = &p->task->paths;
    pz_find_box_paths(paths, w, at, box, (path_limits){0});
    if (paths->count == 1) {
        return true;
    }
    int parts = pz_count_parts(paths, w->board, at->open, box, paths->stops[0].sides);
    bool queued = !has(w->targets, box) || queue_move(p, id, box, paths->stops, -DIRECTIONS);
    flip_box(at, box);
    for (const box_stop *stop = paths->stops + 1; queued && stop < paths->stops + paths->count;
         stop++) {
        flip_box(at, stop->cell);
        if (stop->cell != box && !freezes_dead(w, at->boxes, stop->cell)) {
            queued = queue_move(p, id, box, stop,
                                pz_count_parts(paths, w->board, at->open, stop->cell, stop->sides) -
                                    parts);
        }
        flip_box(at, stop->cell);
    }
    flip_box(at, box);
    return queued && pz_spend(p->task->budget, 12 * (size_t)paths->count);
}

static uint32_t find_niche(planner *p, const position *at) {
    const board *b = p->way->board;
    CELL_SET(unmoved, b);
    SET_EACH(b, unmoved, at->boxes[tile] & p->way->sources[tile])
    uint64_t key = (uint64_t)set_size(b, at->boxes) << 32 | (uint64_t)(set_size(b, unmoved)) << 16 |
                   (uint64_t)(pz_count_regions(b, at->open));
    return pz_state_table_enter(&p->niches, &key);
}

static bool enter(planner *p, position *at, unpacking u) {
    const board *b = p->way->board;
    peel_layers(p, at, &u.last_event);
    uint64_t key[p->way->key_words];
    pack_key(p->way, at->boxes, at->player, key);
    uint32_t hash = state_hash(&p->states, key);
    if (state_find(&p->states, key, hash) != NO_STATE) {
        return true;
    }
    u.niche = find_niche(p, at);
    uint32_t id = u.niche == NO_STATE ? NO_STATE : pz_state_table_add(&p->states, key, hash);
    if (id == NO_STATE) {
        return false;
    }
    *unpacking_of(p, id) = u;
    CELL_SET(boxes, b);
    SET_EACH(b, boxes, at->boxes[tile] & ~p->way->targets[tile])
    if (set_size(b, boxes) < p->fewest_astray) {
        p->fewest_astray = set_size(b, boxes);
        p->best = id;
    }
    choose_boxes(p->task, p->way, at, false, boxes);
    FOR_EACH_CELL (box, b, boxes[tile] & touching(b, at->region, tile)) {
        if (!queue_moves_of(p, id, at, box)) {
            return false;
        }
    }
    return true;
}

static bool enter_start(void *self, position *start) {
    return !pair_boxes(self, start, NO_EVENT) ||
           enter(self, start, (unpacking){.last_event = NO_EVENT});
}

static bool play(planner *p, uint64_t move) {
    const way *w = p->way;
    uint32_t id = (uint32_t)(move >> 34);
    int box = w->cell_of[move >> 18 & UINT16_MAX];
    int to = w->cell_of[move >> 2 & UINT16_MAX];
    unpacking u = *unpacking_of(p, id);
    u.detours++;
    POSITION(at, w->board);
    unpack_key(w, state_key(&p->states, id), &at);
    pz_flood(w->board, at.open, at.player, at.region);
    if (to == box) {
        if (!pair_boxes(p, &at, u.last_event) || !try_leaving(p, &at, box, &u.last_event, true)) {
            return true;
        }
        flip_box(&at, box);
        settle_player(w->board, &at, at.player);
        return enter(p, &at, u);
    }
    event waiting = {
        u.last_event, box,
        to,           w->board->next[box][__builtin_ctz(sides_in(w->board, at.region, box))],
        true,         NULL};
    move_box(&at, box, to);
    settle_player(w->board, &at, stand_for(w, to, (int)(move & 3)));
    if (!pair_boxes(p, &at, u.last_event) || is_corral_dead(p->task, w, &at, to)) {
        return true;
    }
    u.last_event = (int)p->events.count;
    return PZ_APPEND(p->arena, &p->events, waiting) && enter(p, &at, u);
}

/* The niches take turns, so a dead end with few boxes left can't swallow the search. */
static bool search(planner *p, int64_t until) {
    pz_budget *budget = p->task->budget;
    for (uint32_t id = 0, idle = 0;
         idle < p->niches.count && p->fewest_astray > 0 && pz_work_done(budget) < until;
         id = (id + 1) % p->niches.count) {
        pz_heap *moves = state_data(&p->niches, id);
        idle = moves->count > 0 ? 0 : idle + 1;
        if (moves->count > 0 && (!play(p, heap_pop(moves).value) || !pz_spend(budget, 200))) {
            return false;
        }
    }
    return true;
}

static bool write_plan(const planner *p, plan *pl, pz_arena *arena) {
    const board *b = p->way->board;
    POSITION(at, b);
    unpack_key(p->way, state_key(&p->states, p->best), &at);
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

bool pz_find_plan(plan *pl, task *t, pz_arena *arena, const way *w, int64_t most_work,
                  uint32_t seed, bool parks_far) {
    pz_arena scratch = pz_arena_open(t->budget);
    planner p = {.task = t,
                 .arena = &scratch,
                 .way = other_way(t, w),
                 .random = {seed},
                 .hesitates = seed != 0,
                 .parks_far = parks_far,
                 .fewest_astray = INT32_MAX,
                 .number_of = PZ_NEW(&scratch, int, cell_count(w->board))};
    bool found =
        p.number_of && pz_pairing_open(&p.pairing, &scratch, w->board) &&
        pz_distances_open(&p.bare, &scratch, p.way, NULL, NULL) && list_bare_sinks(&p) &&
        pz_state_table_init(&p.states, &scratch, w->key_words, sizeof(unpacking)) &&
        pz_state_table_init(&p.niches, &scratch, 1, sizeof(pz_heap)) &&
        pz_each_start(p.way, enter_start, &p) && search(&p, pz_work_done(t->budget) + most_work) &&
        (p.states.count > 0
             ? pz_plan_begin(pl, arena, w) && write_plan(&p, pl, arena) && pz_plan_finish(pl, arena)
             : pz_plan_without_order(pl, arena, w));
    pz_arena_close(&scratch);
    return found;
}
