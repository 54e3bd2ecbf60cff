/* The parking engine, for levels on which boxes must be put out of the way before the goals can be
 * filled. Such moves bring no box nearer to a goal, and a badly parked box shows its harm only many
 * moves later, so the other engines find them late.
 *
 * Its search moves only boxes that are on sources, each to any cell. It prefers the positions that
 * leave the most *room*, which is the cells that a box could still be moved to. So it fills dead
 * ends first, and keeps the ways open. Positions with equally many boxes on sources form a *layer*,
 * and each *round* expands the best position of every layer.
 *
 * The search ends once no box is *in the way*. Forward, those are the stuck boxes (stuck_boxes.h),
 * as behind a blocked door. Backward, they are the boxes on goals, which suits levels where most
 * boxes must cross the goals and come back. A relay (relay.h) then solves the rest of the level. If
 * either half fails, the engine parks again, with ties broken otherwise. It proves nothing. */
#include "core/heap.h"
#include "sokoban/board/approaches.h"
#include "sokoban/deadlocks/freeze.h"
#include "sokoban/engines/best_first/stuck_boxes.h"
#include "sokoban/engines/divide/relay.h"
#include "sokoban/engines/engines.h"
#include "sokoban/engines/fess/packing_plan.h"

/* The engine ends unless a search succeeds within the work of a trial. The trial is the longer one
 * once a search has left only a quarter of the boxes in the way. */
enum { SHORT_TRIAL = 12000000, LONG_TRIAL = 50000000 };

/* If the first forward search succeeds within a few rounds, the other engines need no help. */
enum { FEW_ROUNDS = 16, MOST_ROUNDS = 120 };

typedef struct {
    uint32_t parent;
    int moved; /* the cell of the box that moved last, or NO_CELL */
} node;

typedef struct {
    solve_context *ctx;
    const search_direction *search_dir;
    pz_random random;
    relay relay;
    int fewest_in_the_way; /* in any search so far */
    int64_t work;
    int rounds_to_success; /* before the first one */

    /* The present search. */
    pz_arena arena;
    bool is_searching;
    pz_state_table states;
    pz_heap *layers; /* by the number of boxes on sources: the states that are yet to be expanded */
    int next_layer, rounds;
} parker;

/* The cells that are not room, and those that are closed to the player. Lower is better. */
static uint64_t crowding_of(parker *k, const position *p) {
    const board *b = k->search_dir->board;
    DECLARE_CELL_SET(room, b);
    set_copy(b, room, k->search_dir->sources);
    pz_add_approaches(k->ctx->budget, k->search_dir->reverse, p->region, room);
    int closed = b->floor_count - b->box_count - set_size(b, p->region);
    int crowding = b->floor_count - set_size(b, room) + closed + random_between(&k->random, 0, 1);
    return (uint64_t)crowding;
}

static bool enter(parker *k, const position *p, node n) {
    const board *b = k->search_dir->board;
    uint64_t key[k->search_dir->key_words];
    pack_key(k->search_dir, p->boxes, p->player, key);
    uint32_t known = k->states.count;
    uint32_t id = pz_state_table_enter(&k->states, key);
    if (id == NO_STATE || id < known) {
        return id != NO_STATE;
    }
    *(node *)state_data(&k->states, id) = n;
    pz_heap *layer = &k->layers[count_common(b, p->boxes, k->search_dir->sources)];
    return heap_push(&k->arena, layer, (heap_entry){crowding_of(k, p), id});
}

static size_t placement_work(const board *b) {
    return 100 + 28 * (size_t)b->tiles;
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
            if (!enter(k, p, (node){id, at->cell}) ||
                !pz_spend(k->ctx->budget, placement_work(sd->board))) {
                return false;
            }
        }
        move_box(p, at->cell, box);
    }
    return true;
}

static bool expand(parker *k, uint32_t id, const position *p) {
    const search_direction *sd = k->search_dir;
    const board *b = sd->board;
    DECLARE_CELL_SET(boxes, b);
    DECLARE_POSITION(next, b);
    choose_boxes(k->ctx, sd, p, true, boxes);
    place_boxes(b, &next, p->boxes);
    k->ctx->budget->progress.expanded++;
    FOR_EACH_CELL_WHERE (box, tile, b,
                         boxes[tile] & sd->sources[tile] & adjacent_to(b, p->region, tile)) {
        pz_find_box_paths(&k->ctx->paths, sd, p, box, (path_limits){0});
        if (!enter_placements(k, id, &next, box)) {
            return false;
        }
    }
    return true;
}

/* False when the search must end, as it does once it has started the relay. */
static bool examine(parker *k, uint32_t id) {
    const search_direction *sd = k->search_dir;
    DECLARE_POSITION(p, sd->board);
    unpack_with_region(sd, state_key(&k->states, id), &p);
    int moved = ((const node *)state_data(&k->states, id))->moved;
    if (moved != NO_CELL && is_corral_deadlock(k->ctx, sd, &p, moved)) {
        return true;
    }
    int in_the_way = sd->pulls ? count_common(sd->board, p.boxes, sd->sources)
                               : pz_count_stuck_boxes(k->ctx->budget, sd, &p);
    k->fewest_in_the_way = min_int(k->fewest_in_the_way, in_the_way);
    if (in_the_way == 0) {
        pz_relay_start(&k->relay, k->ctx, sd, &k->states, id, &k->random);
    }
    return in_the_way > 0 && expand(k, id, &p);
}

static bool enter_start(void *self, position *start) {
    return enter(self, start, (node){NO_STATE, NO_CELL});
}

static void start_search(parker *k) {
    const search_direction *sd = k->search_dir;
    pz_arena_close(&k->arena);
    k->layers = PZ_NEW_ZEROED(&k->arena, pz_heap, (size_t)sd->board->box_count + 1);
    k->next_layer = sd->board->box_count;
    k->rounds = 0;
    k->is_searching = k->layers &&
                      pz_state_table_init(&k->states, &k->arena, sd->key_words, sizeof(node)) &&
                      pz_visit_starts(sd, enter_start, k);
}

static void step(void *self, int64_t until) {
    (void)until;
    parker *k = self;
    if (relay_is_running(&k->relay)) {
        pz_relay_step(&k->relay, k->ctx, k->work);
    } else if (!k->is_searching) {
        start_search(k);
    } else if (k->next_layer < 0) {
        k->next_layer = k->search_dir->board->box_count;
        k->rounds_to_success += k->fewest_in_the_way > 0;
        k->is_searching = ++k->rounds < MOST_ROUNDS;
    } else {
        pz_heap *layer = &k->layers[k->next_layer--];
        k->is_searching = layer->count == 0 || examine(k, (uint32_t)heap_pop(layer).value);
    }
}

static bool is_worth_going_on(const parker *k) {
    if (k->fewest_in_the_way == 0) {
        return k->search_dir->pulls || k->rounds_to_success >= FEW_ROUNDS;
    }
    bool came_near = k->fewest_in_the_way * 4 <= k->search_dir->board->box_count;
    return k->work < (came_near ? LONG_TRIAL : SHORT_TRIAL);
}

static slice_end run(void *self, int64_t until) {
    parker *k = self;
    slice_end end = pz_run_steps(k->ctx, until, &k->work, step, k);
    return is_worth_going_on(k) ? end : ENGINE_ENDED;
}

/* At most half of the goals start filled, and no single expansion can outlast a trial. Forward, at
 * least half of the boxes start stuck; and backward, the packing plan needs parking. */
static bool suits_level(solve_context *ctx, const search_direction *sd) {
    const board *b = sd->board;
    if (count_common(b, b->boxes, b->goals) * 2 > b->box_count ||
        (size_t)b->box_count * (size_t)sd->square_count > SHORT_TRIAL / placement_work(b)) {
        return false;
    }
    if (sd->pulls) {
        return pz_needs_parking(ctx, sd->reverse);
    }
    DECLARE_POSITION(start, b);
    place_boxes(b, &start, b->boxes);
    normalise_player(b, &start, b->player);
    return pz_count_stuck_boxes(ctx->budget, sd, &start) * 2 >= b->box_count;
}

static void *open_parker(solve_context *ctx, pz_arena *arena, const search_direction *sd,
                         int variant) {
    if (!suits_level(ctx, sd)) {
        return NULL;
    }
    parker *k = PZ_NEW(arena, parker, 1);
    if (k) {
        *k = (parker){.ctx = ctx,
                      .search_dir = sd,
                      .random = {(uint64_t)variant},
                      .fewest_in_the_way = sd->board->box_count,
                      .arena = pz_arena_open(ctx->budget)};
    }
    return k;
}

static void close_parker(void *self) {
    parker *k = self;
    pz_sublevel_stop(&k->relay.rest);
    pz_arena_close(&k->arena);
}

const engine pz_parking = {.open = open_parker, .run = run, .close = close_parker};
