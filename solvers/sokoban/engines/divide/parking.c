/* The parking engine, for levels on which boxes must be stored out of the way before the goals can
 * be filled: as when most boxes have to cross the goals, and come back from the other side. Such
 * moves lead away from the goals, and a badly parked box shows its harm only many moves later.
 *
 * A backward search parks the boxes: it pulls each off its goal, to any cell. It prefers positions
 * that leave the most *room*, which is the cells that a box from the goals could still be pulled
 * to. So it fills dead ends first, and keeps the ways open. Positions with equally many boxes on
 * goals form a *layer*, and each *round* expands the best position of every layer.
 *
 * Once the goals are clear, a relay (relay.h) looks for the way to that position. If either half
 * fails, the engine parks again, with ties broken otherwise. It proves nothing. */
#include "core/heap.h"
#include "sokoban/board/approaches.h"
#include "sokoban/deadlocks/freeze.h"
#include "sokoban/engines/divide/relay.h"
#include "sokoban/engines/engines.h"
#include "sokoban/engines/fess/packing_plan.h"

/* The level's kind: at most half of the goals start filled, the packing plan needs parking, and a
 * search clears the goals within the work of a trial. The trial is the longer one once a search has
 * cleared three quarters of them. */
enum { SHORT_TRIAL = 12000000, LONG_TRIAL = 50000000 };

enum { MOST_ROUNDS = 50 };

typedef struct {
    solve_context *ctx;
    const search_direction *search_dir;
    pz_random random;
    relay relay;
    int fewest_on_goals; /* in any search so far */
    int64_t work;

    /* The present search. A state's data is the id of its parent. */
    pz_arena arena;
    bool is_searching;
    pz_state_table states;
    pz_heap *layers; /* by the number of boxes on goals: the states that are yet to be expanded */
    int next_layer, rounds;
} parker;

/* The cells that are not room, and those that are closed to the player. Lower is better. */
static uint64_t crowding_of(parker *k, const position *p) {
    const board *b = k->search_dir->board;
    DECLARE_CELL_SET(room, b);
    set_copy(b, room, b->goals);
    pz_add_approaches(k->ctx->budget, k->search_dir->reverse, p->region, room);
    int closed = b->floor_count - b->box_count - set_size(b, p->region);
    int crowding = b->floor_count - set_size(b, room) + closed + random_between(&k->random, 0, 1);
    return (uint64_t)crowding;
}

static bool enter(parker *k, const position *p, uint32_t parent) {
    const board *b = k->search_dir->board;
    uint64_t key[k->search_dir->key_words];
    pack_key(k->search_dir, p->boxes, p->player, key);
    uint32_t known = k->states.count;
    uint32_t id = pz_state_table_enter(&k->states, key);
    if (id == NO_STATE || id < known) {
        return id != NO_STATE;
    }
    *(uint32_t *)state_data(&k->states, id) = parent;
    int on_goals = count_common(b, p->boxes, b->goals);
    k->fewest_on_goals = min_int(k->fewest_on_goals, on_goals);
    return heap_push(&k->arena, &k->layers[on_goals], (heap_entry){crowding_of(k, p), id});
}

/* Enters every placement of one box. `p` is left as it was, except for its player and region. */
static bool enter_placements(parker *k, uint32_t id, position *p, int box) {
    const search_direction *sd = k->search_dir;
    const box_paths *paths = &k->ctx->paths;
    for (int i = 1; i < paths->count; i++) {
        const box_placement *at = &paths->placements[i];
        move_box(p, box, at->cell);
        if (!is_freeze_deadlock(sd, p->boxes, at->cell)) {
            normalise_player(sd->board, p, player_at_placement(sd, at));
            if (!enter(k, p, id) ||
                !pz_spend(k->ctx->budget, 100 + 28 * (size_t)sd->board->tiles)) {
                return false;
            }
        }
        move_box(p, at->cell, box);
    }
    return true;
}

static bool expand(parker *k, uint32_t id) {
    const search_direction *sd = k->search_dir;
    const board *b = sd->board;
    DECLARE_POSITION(p, b);
    DECLARE_POSITION(next, b);
    unpack_with_region(sd, state_key(&k->states, id), &p);
    place_boxes(b, &next, p.boxes);
    k->ctx->budget->progress.expanded++;
    FOR_EACH_CELL_WHERE (box, tile, b,
                         p.boxes[tile] & b->goals[tile] & adjacent_to(b, p.region, tile)) {
        pz_find_box_paths(&k->ctx->paths, sd, &p, box, (path_limits){0});
        if (!enter_placements(k, id, &next, box)) {
            return false;
        }
    }
    return true;
}

static bool enter_start(void *self, position *start) {
    return enter(self, start, NO_STATE);
}

static void start_search(parker *k) {
    const search_direction *sd = k->search_dir;
    pz_arena_close(&k->arena);
    k->layers = PZ_NEW_ZEROED(&k->arena, pz_heap, (size_t)sd->board->box_count + 1);
    k->next_layer = sd->board->box_count;
    k->rounds = 0;
    k->is_searching = k->layers &&
                      pz_state_table_init(&k->states, &k->arena, sd->key_words, sizeof(uint32_t)) &&
                      pz_visit_starts(sd, enter_start, k);
}

static void end_round(parker *k) {
    bool is_clear = k->layers[0].count > 0;
    if (is_clear) {
        uint32_t end = (uint32_t)heap_pop(&k->layers[0]).value;
        pz_relay_start(&k->relay, k->ctx, &k->states, end, &k->random);
    }
    k->next_layer = k->search_dir->board->box_count;
    k->is_searching = !is_clear && ++k->rounds < MOST_ROUNDS;
}

static void step(void *self, int64_t until) {
    (void)until;
    parker *k = self;
    if (relay_is_running(&k->relay)) {
        pz_relay_step(&k->relay, k->ctx, k->work);
    } else if (!k->is_searching) {
        start_search(k);
    } else if (k->next_layer == 0) {
        end_round(k);
    } else {
        pz_heap *layer = &k->layers[k->next_layer--];
        k->is_searching = layer->count == 0 || expand(k, (uint32_t)heap_pop(layer).value);
    }
}

static slice_end run(void *self, int64_t until) {
    parker *k = self;
    slice_end end = pz_run_steps(k->ctx, until, &k->work, step, k);
    bool came_near = k->fewest_on_goals * 4 <= k->search_dir->board->box_count;
    int64_t trial = came_near ? LONG_TRIAL : SHORT_TRIAL;
    return k->fewest_on_goals == 0 || k->work < trial ? end : ENGINE_ENDED;
}

static void *open_parker(solve_context *ctx, pz_arena *arena, const search_direction *sd,
                         int variant) {
    const board *b = sd->board;
    if (count_common(b, b->boxes, b->goals) * 2 > b->box_count ||
        !pz_needs_parking(ctx, sd->reverse)) {
        return NULL;
    }
    parker *k = PZ_NEW(arena, parker, 1);
    if (k) {
        *k = (parker){.ctx = ctx,
                      .search_dir = sd,
                      .random = {(uint64_t)variant},
                      .fewest_on_goals = b->box_count,
                      .arena = pz_arena_open(ctx->budget)};
    }
    return k;
}

static void close_parker(void *self) {
    parker *k = self;
    pz_sublevel_stop(&k->relay.way_there);
    pz_arena_close(&k->arena);
}

const engine pz_parking = {.open = open_parker, .run = run, .close = close_parker};
