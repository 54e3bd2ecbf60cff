#include "sokoban/pushes/packing.h"

/* A box that can't be pulled out at all counts as this much waste. */
enum { STUCK = 1000 };

/* The data of a stage. */
typedef struct {
    int waste;
    bool knows_due;
    uint64_t due[];
} stage_facts;

static stage_facts *facts_of(const packing *pk, uint32_t stage) {
    return state_data(&pk->stages, stage);
}

/* The player may be wherever a box starts. */
static void widen_region(const board *b, position *p) {
    CELL_SET(area, b);
    SET_EACH(b, p->region, 0)
    FOR_EACH_CELL (cell, b, b->boxes[tile] & p->open[tile]) {
        if (!has(p->region, cell)) {
            pz_flood(b, p->open, cell, area);
            SET_EACH(b, p->region, p->region[tile] | area[tile])
        }
    }
}

static int least_waste(packing *pk, const position *p, int box, bool only_none) {
    const way *w = &pk->task->ways.backward;
    const prices *pr = &pk->prices;
    box_paths *paths = &pk->task->paths;
    if (only_none) {
        return has(pr->tight, box) ||
                       pz_find_box_paths(paths, w, p, box, without_waste(pr, pr->tight))
                   ? 0
                   : STUCK;
    }
    pz_find_box_paths(paths, w, p, box, (path_limits){0});
    int price = price_at(pr, box, w->board->player);
    int least = STUCK;
    for (const box_stop *stop = paths->stops; stop < paths->stops + paths->count; stop++) {
        if (has(w->targets, stop->cell)) {
            least = min_int(least, max_int(stop->pushes - pr->worth[stop->cell] - price, 0));
        }
    }
    return least;
}

/* Pulls out every box that wastes nothing, or failing that the one that wastes least. */
static int pull_some(packing *pk, position *p, const uint64_t *filled) {
    const board *b = &pk->task->ways.board;
    int least = STUCK;
    int chosen = NO_CELL;
    widen_region(b, p);
    for (int only_none = 1; only_none >= 0 && least > 0; only_none--) {
        FOR_EACH_CELL (box, b,
                       p->boxes[tile] & ~filled[tile] &
                           (touching(b, p->region, tile) | b->boxes[tile])) {
            int waste = least_waste(pk, p, box, only_none);
            if (waste == 0) {
                flip_box(p, box);
                set_add(p->region, box);
            }
            chosen = waste < least ? box : chosen;
            least = min_int(least, waste);
        }
    }
    if (least > 0 && chosen != NO_CELL) {
        flip_box(p, chosen);
    }
    return least;
}

static int measure_waste(packing *pk, const uint64_t *filled) {
    const board *b = &pk->task->ways.board;
    POSITION(p, b);
    place_boxes(b, &p, b->goals);
    int total = 0;
    while (!set_within(b, p.boxes, filled)) {
        int waste = pull_some(pk, &p, filled);
        if (waste == STUCK) {
            return total + STUCK * (set_size(b, p.boxes) - set_size(b, filled));
        }
        total += waste;
    }
    return total;
}

static uint32_t find_stage(packing *pk, const uint64_t *filled) {
    uint32_t fresh = pk->stages.count;
    uint32_t stage = pz_state_table_enter(&pk->stages, filled);
    if (stage == fresh) {
        facts_of(pk, stage)->waste = measure_waste(pk, filled);
    }
    return pz_spend(pk->task->budget, 16) ? stage : NO_STATE;
}

uint32_t pz_stage_after(packing *pk, uint32_t stage, int goal) {
    const board *b = &pk->task->ways.board;
    CELL_SET(filled, b);
    SET_EACH(b, filled, filled_at(pk, stage)[tile])
    set_add(filled, goal);
    return find_stage(pk, filled);
}

bool pz_due_goals(packing *pk, uint32_t stage, uint64_t *due) {
    const board *b = &pk->task->ways.board;
    if (!facts_of(pk, stage)->knows_due) {
        SET_EACH(b, due, 0)
        FOR_EACH_CELL (goal, b, b->goals[tile] & ~filled_at(pk, stage)[tile]) {
            uint32_t next = pz_stage_after(pk, stage, goal);
            if (next == NO_STATE) {
                return false;
            }
            if (facts_of(pk, next)->waste <= facts_of(pk, stage)->waste &&
                facts_of(pk, next)->waste < STUCK) {
                set_add(due, goal);
            }
        }
        SET_EACH(b, facts_of(pk, stage)->due, due[tile])
        facts_of(pk, stage)->knows_due = true;
    }
    SET_EACH(b, due, facts_of(pk, stage)->due[tile])
    return true;
}

bool pz_packing_open(packing *pk, task *t, pz_arena *arena) {
    const board *b = &t->ways.board;
    CELL_SET(none, b);
    SET_EACH(b, none, 0)
    pk->task = t;
    return pz_prices_open(&pk->prices, arena, &t->ways.backward) &&
           pk->prices.total != NO_MATCHING &&
           pz_state_table_init(&pk->stages, arena, (size_t)b->tiles,
                               sizeof(stage_facts) + (size_t)b->tiles * sizeof(uint64_t)) &&
           find_stage(pk, none) != NO_STATE;
}
