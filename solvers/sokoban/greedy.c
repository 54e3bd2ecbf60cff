/* Takes one box after another to the nearest free target, and never goes back on a move. It needs
 * no tables, so it is what solves the large, roomy levels, on which those take seconds to build. */
#include "sokoban/engines.h"
#include "sokoban/freeze.h"

typedef struct {
    task *task;
    const way *way;
    pz_state_table states; /* a chain: each has the one before as its parent */
    uint64_t *untried;     /* the boxes that this pass has yet to look at */
    bool pass_moved;
} greedy;

static bool add_state(greedy *g, const position *p) {
    uint64_t key[g->way->key_words];
    pack_key(g->way, p->boxes, p->player, key);
    uint32_t id = pz_state_table_enter(&g->states, key);
    if (id != NO_STATE) {
        *(uint32_t *)state_data(&g->states, id) = id > 0 ? id - 1 : NO_STATE;
    }
    return id != NO_STATE;
}

static bool try_box(greedy *g, position *p, int box) {
    const way *w = g->way;
    box_paths *paths = &g->task->paths;
    CELL_SET(ends, w->board);
    SET_EACH(w->board, ends, w->targets[tile] & p->open[tile])
    if (!pz_find_box_paths(paths, w, p, box, (path_limits){.ends = ends})) {
        return true;
    }
    const box_stop *stop = &paths->stops[paths->count - 1];
    move_box(p, box, stop->cell);
    if (freezes_dead(w, p->boxes, stop->cell)) {
        move_box(p, stop->cell, box);
        return true;
    }
    settle_player(w->board, p, player_at_stop(w, stop));
    g->pass_moved = true;
    return add_state(g, p);
}

static turn_end run(void *self, int64_t until) {
    greedy *g = self;
    const board *b = g->way->board;
    POSITION(p, b);
    unpack_key(g->way, state_key(&g->states, g->states.count - 1), &p);
    pz_flood(b, p.open, p.player, p.region);
    while (turn_goes_on(g->task, until)) {
        int box = first_cell(b, g->untried);
        if (box != NO_CELL) {
            set_remove(g->untried, box);
        } else if (is_finished(g->way, &p)) {
            pz_offer_state(g->task, g->way, &g->states, g->states.count - 1);
            return RETIRED;
        } else if (g->pass_moved) {
            SET_EACH(b, g->untried, p.boxes[tile] & ~g->way->targets[tile])
            g->pass_moved = false;
        } else {
            return RETIRED;
        }
        if ((box != NO_CELL && !try_box(g, &p, box)) ||
            !pz_spend(g->task->budget, 16 * (size_t)b->tiles)) {
            return RETIRED;
        }
    }
    return TURN_OVER;
}

/* Pulls may start in any region, and the largest is the best guess. */
typedef struct {
    const board *board;
    int player, size;
} roomiest;

static bool note_start(void *self, position *start) {
    roomiest *best = self;
    int size = set_size(best->board, start->region);
    *best = size > best->size ? (roomiest){best->board, start->player, size} : *best;
    return true;
}

static void *open_search(task *t, pz_arena *arena, const way *w, int variant) {
    (void)variant;
    greedy *g = PZ_NEW(arena, greedy, 1);
    if (!g) {
        return NULL;
    }
    *g = (greedy){.task = t, .way = w, .untried = set_new(arena, w->board), .pass_moved = true};
    roomiest best = {.board = w->board};
    pz_each_start(w, note_start, &best);
    const position start = {.boxes = (uint64_t *)w->sources, .player = best.player};
    return g->untried && pz_state_table_init(&g->states, arena, w->key_words, sizeof(uint32_t)) &&
                   add_state(g, &start)
               ? g
               : NULL;
}

const engine pz_greedy = {open_search, run};
