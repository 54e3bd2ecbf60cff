/* Estimates and caches the excess of each set of filled goals. */
#include "sokoban/engines/pushes/goal_order.h"

/* The excess charged for a box that can't be pulled out at all. */
enum { STUCK = 1000 };

/* The data of a stage. */
typedef struct {
    int excess;
    bool knows_fillable;
    uint64_t fillable[];
} stage_facts;

static stage_facts *facts_of(const goal_order *order, uint32_t stage) {
    return state_data(&order->stages, stage);
}

/* Sets the region to all that can be walked to from any box's start cell. */
static void widen_region(const board *b, position *p) {
    DECLARE_CELL_SET(area, b);
    set_clear(b, p->region);
    FOR_EACH_CELL_WHERE (cell, tile, b, b->boxes[tile] & p->open[tile]) {
        if (!has(p->region, cell)) {
            pz_flood(b, p->open, cell, area);
            set_union(b, p->region, p->region, area);
        }
    }
}

static int least_excess(goal_order *order, const position *p, int box, bool only_none) {
    const search_direction *sd = &order->ctx->prepared->backward;
    const potentials *pr = &order->potentials;
    box_paths *paths = &order->ctx->paths;
    if (only_none) {
        return has(pr->tight, box) ||
                       pz_find_box_paths(paths, sd, p, box, without_excess(pr, pr->tight))
                   ? 0
                   : STUCK;
    }
    pz_find_box_paths(paths, sd, p, box, (path_limits){0});
    int potential = potential_at(pr, box, sd->board->player);
    int least = STUCK;
    for (const box_placement *placement = paths->placements;
         placement < paths->placements + paths->count; placement++) {
        if (has(sd->targets, placement->cell)) {
            least = min_int(
                least,
                max_int(placement->pushes - pr->target_potential[placement->cell] - potential, 0));
        }
    }
    return least;
}

/* Removes every box that can be pulled out without excess or, if there is none, the box with the
 * least. Returns that excess. */
static int pull_some(goal_order *order, position *p, const uint64_t *filled) {
    const board *b = &order->ctx->prepared->board;
    int least = STUCK;
    int chosen = NO_CELL;
    widen_region(b, p);
    for (int only_none = 1; only_none >= 0 && least > 0; only_none--) {
        FOR_EACH_CELL_WHERE (box, tile, b,
                             p->boxes[tile] & ~filled[tile] &
                                 (adjacent_to(b, p->region, tile) | b->boxes[tile])) {
            int excess = least_excess(order, p, box, only_none);
            if (excess == 0) {
                flip_box(p, box);
                set_add(p->region, box);
            }
            if (excess < least) {
                chosen = box;
                least = excess;
            }
        }
    }
    if (least > 0 && chosen != NO_CELL) {
        flip_box(p, chosen);
    }
    return least;
}

static int measure_excess(goal_order *order, const uint64_t *filled) {
    const board *b = &order->ctx->prepared->board;
    DECLARE_POSITION(p, b);
    place_boxes(b, &p, b->goals);
    int total = 0;
    while (!is_subset(b, p.boxes, filled)) {
        int excess = pull_some(order, &p, filled);
        if (excess == STUCK) {
            return total + STUCK * (set_size(b, p.boxes) - set_size(b, filled));
        }
        total += excess;
    }
    return total;
}

static uint32_t find_stage(goal_order *order, const uint64_t *filled) {
    uint32_t fresh = order->stages.count;
    uint32_t stage = pz_state_table_enter(&order->stages, filled);
    if (stage == fresh) {
        facts_of(order, stage)->excess = measure_excess(order, filled);
    }
    return pz_spend(order->ctx->budget, 16) ? stage : NO_STATE;
}

uint32_t pz_stage_after(goal_order *order, uint32_t stage, int goal) {
    const board *b = &order->ctx->prepared->board;
    DECLARE_CELL_SET(filled, b);
    set_copy(b, filled, filled_at(order, stage));
    set_add(filled, goal);
    return find_stage(order, filled);
}

bool pz_fillable_goals(goal_order *order, uint32_t stage, uint64_t *fillable) {
    const board *b = &order->ctx->prepared->board;
    if (!facts_of(order, stage)->knows_fillable) {
        set_clear(b, fillable);
        FOR_EACH_CELL_WHERE (goal, tile, b, b->goals[tile] & ~filled_at(order, stage)[tile]) {
            uint32_t next = pz_stage_after(order, stage, goal);
            if (next == NO_STATE) {
                return false;
            }
            if (facts_of(order, next)->excess <= facts_of(order, stage)->excess &&
                facts_of(order, next)->excess < STUCK) {
                set_add(fillable, goal);
            }
        }
        set_copy(b, facts_of(order, stage)->fillable, fillable);
        facts_of(order, stage)->knows_fillable = true;
    }
    set_copy(b, fillable, facts_of(order, stage)->fillable);
    return true;
}

bool pz_goal_order_open(goal_order *order, solve_context *ctx, pz_arena *arena) {
    const board *b = &ctx->prepared->board;
    DECLARE_CELL_SET(none, b);
    set_clear(b, none);
    order->ctx = ctx;
    return pz_potentials_open(&order->potentials, arena, &ctx->prepared->backward) &&
           order->potentials.total != NO_MATCHING &&
           pz_state_table_init(&order->stages, arena, (size_t)b->tiles,
                               sizeof(stage_facts) + (size_t)b->tiles * sizeof(uint64_t)) &&
           find_stage(order, none) != NO_STATE;
}
