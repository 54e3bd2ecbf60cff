/* The greedy engine. It takes one box after another to the nearest free target and never
 * backtracks. It needs no tables, so it is what solves very large, open levels, whose tables
 * take seconds to build. It proves nothing. */
#include "sokoban/deadlocks/freeze.h"
#include "sokoban/engines/engines.h"

typedef struct {
    solve_context *ctx;
    const search_direction *search_dir;
    pz_state_table states; /* the path so far: each state's parent is the one before it */
    uint64_t *untried;     /* the boxes that this pass has yet to look at */
    bool pass_moved;
} greedy;

static bool add_state(greedy *g, const position *p) {
    uint64_t key[g->search_dir->key_words];
    pack_key(g->search_dir, p->boxes, p->player, key);
    uint32_t id = pz_state_table_enter(&g->states, key);
    if (id != NO_STATE) {
        *(uint32_t *)state_data(&g->states, id) = id > 0 ? id - 1 : NO_STATE;
    }
    return id != NO_STATE;
}

/* Takes the box to a target, if it can get to one. False if the budget stops the work. */
static bool try_box(greedy *g, position *p, int box) {
    const search_direction *sd = g->search_dir;
    box_paths *paths = &g->ctx->paths;
    DECLARE_CELL_SET(ends, sd->board);
    set_intersection(sd->board, ends, sd->targets, p->open);
    if (!pz_find_box_paths(paths, sd, p, box, (path_limits){.ends = ends})) {
        return true;
    }
    const box_placement *placement = &paths->placements[paths->count - 1];
    move_box(p, box, placement->cell);
    if (is_freeze_deadlock(sd, p->boxes, placement->cell)) {
        move_box(p, placement->cell, box);
        return true;
    }
    normalise_player(sd->board, p, player_at_placement(sd, placement));
    g->pass_moved = true;
    return add_state(g, p);
}

static slice_end run(void *self, int64_t until) {
    greedy *g = self;
    const board *b = g->search_dir->board;
    DECLARE_POSITION(p, b);
    unpack_key(g->search_dir, state_key(&g->states, g->states.count - 1), &p);
    pz_flood(b, p.open, p.player, p.region);
    while (slice_continues(g->ctx, until)) {
        int box = first_cell(b, g->untried);
        if (box != NO_CELL) {
            set_remove(g->untried, box);
        } else if (is_finished(g->search_dir, &p)) {
            pz_offer_state(g->ctx, g->search_dir, &g->states, g->states.count - 1);
            return ENGINE_ENDED;
        } else if (g->pass_moved) {
            set_difference(b, g->untried, p.boxes, g->search_dir->targets);
            g->pass_moved = false;
        } else {
            return ENGINE_ENDED;
        }
        if ((box != NO_CELL && !try_box(g, &p, box)) ||
            !pz_spend(g->ctx->budget, 16 * (size_t)b->tiles)) {
            return ENGINE_ENDED;
        }
    }
    return SLICE_USED;
}

/* A backward search may start in any region, and the largest is the best guess. */
typedef struct {
    const board *board;
    int player, size;
} largest_region;

static bool note_start(void *self, position *start) {
    largest_region *best = self;
    int size = set_size(best->board, start->region);
    if (size > best->size) {
        best->player = start->player;
        best->size = size;
    }
    return true;
}

static void *open_search(solve_context *ctx, pz_arena *arena, const search_direction *sd,
                         int variant) {
    (void)variant;
    greedy *g = PZ_NEW(arena, greedy, 1);
    if (!g) {
        return NULL;
    }
    *g = (greedy){
        .ctx = ctx, .search_dir = sd, .untried = set_new(arena, sd->board), .pass_moved = true};
    largest_region best = {.board = sd->board};
    pz_visit_starts(sd, note_start, &best);
    const position start = {.boxes = (uint64_t *)sd->sources, .player = best.player};
    if (!g->untried || !pz_state_table_init(&g->states, arena, sd->key_words, sizeof(uint32_t))) {
        return NULL;
    }
    return add_state(g, &start) ? g : NULL;
}

const engine pz_greedy = {.open = open_search, .run = run};
