/* An engine that looks for a solution with few pushes: A* with goal macros and goal cuts, after
 * Junghanns and Schaeffer (2001).
 *
 * If a box can be pushed without excess to a fillable goal (see goal_order.h), that is done in
 * one step, the box is never moved again, and the position's other pushes are postponed. That
 * can miss the optimum, so this engine proves nothing. But its solutions are often optimal, and
 * the lower bound of another engine then shows it. */
#include "sokoban/engines/engines.h"
#include "sokoban/engines/pushes/goal_order.h"
#include "sokoban/engines/pushes/push_optimal.h"

/* What is added to the estimate of a postponed push, and the most macros from one position. */
enum { DELAY = 100, MAX_MACROS = 3 };

typedef struct {
    push_node node;
    uint32_t stage;
} staged_node;

typedef struct {
    matched_search matched;
    goal_order goal_order;
    potentials potentials; /* of the position being expanded */
} macro_search;

static staged_node *staged(const macro_search *d, uint32_t id) {
    return (staged_node *)node_of(&d->matched.search, id);
}

/* Sets the node's stage: its parent's, advanced by each of its boxes that is on a fillable goal.
 * Also sets `fillable` for that stage. False if the budget stops the work. */
static bool find_stage(macro_search *d, uint32_t id, const position *p, uint64_t *fillable) {
    const board *b = d->matched.search.search_dir->board;
    staged_node *n = staged(d, id);
    n->stage = n->node.parent == NO_STATE ? 0 : staged(d, n->node.parent)->stage;
    n->stage = is_subset(b, filled_at(&d->goal_order, n->stage), p->boxes) ? n->stage : 0;
    DECLARE_CELL_SET(arrived, b);
    while (n->stage != NO_STATE && pz_fillable_goals(&d->goal_order, n->stage, fillable)) {
        set_intersection(b, arrived, fillable, p->boxes);
        if (first_cell(b, arrived) == NO_CELL) {
            return true;
        }
        n->stage = pz_stage_after(&d->goal_order, n->stage, first_cell(b, arrived));
    }
    return false;
}

/* Queues the position after a macro. Returns 1 if the macro did not raise the estimate, 0 if it
 * did, and -1 if the budget stops the work. */
static int queue_goal_macro(macro_search *d, uint32_t parent, const position *from, int box,
                            const box_placement *placement, int left) {
    push_search *s = &d->matched.search;
    DECLARE_POSITION(p, s->search_dir->board);
    place_boxes(s->search_dir->board, &p, from->boxes);
    move_box(&p, box, placement->cell);
    normalise_player(s->search_dir->board, &p, player_at_placement(s->search_dir, placement));
    int cost = node_of(s, parent)->cost + placement->pushes;
    int after = pz_bound_of(&d->matched.bound, &p);
    uint32_t id = NO_STATE;
    if (after != NO_MATCHING &&
        (!pz_enter_position(s, &p, parent, cost, &id) ||
         (id != NO_STATE && !queue_push(s, cost + after, id, 0, NO_PUSH, after)))) {
        return -1;
    }
    return after + placement->pushes <= left;
}

/* Returns how many macros kept the estimate, or -1 if the budget stops the work. */
static int queue_goal_macros(macro_search *d, uint32_t id, const position *p, uint64_t *fillable,
                             int left) {
    push_search *s = &d->matched.search;
    const board *b = s->search_dir->board;
    if (first_cell(b, fillable) == NO_CELL) {
        return 0;
    }
    pz_update_potentials(&d->potentials, s->search_dir, d->matched.bound.table,
                         &d->matched.bound.matching);
    set_intersection(b, fillable, fillable, d->potentials.tight);
    int macro_count = 0;
    const uint64_t *filled = filled_at(&d->goal_order, staged(d, id)->stage);
    const uint64_t *fixed = d->matched.bound.table->fixed;
    FOR_EACH_CELL_WHERE (box, tile, b,
                         p->boxes[tile] & ~filled[tile] & ~(fixed ? fixed[tile] : 0) &
                             adjacent_to(b, p->region, tile)) {
        if (macro_count >= MAX_MACROS) {
            continue;
        }
        box_paths *paths = &s->ctx->paths;
        pz_find_box_paths(paths, s->search_dir, p, box, without_excess(&d->potentials, NULL));
        const box_placement *placement = paths->placements + paths->count - 1;
        while (placement > paths->placements && !has(fillable, placement->cell)) {
            placement--;
        }
        if (placement > paths->placements) {
            int kept = queue_goal_macro(d, id, p, box, placement, left);
            if (kept < 0) {
                return -1;
            }
            macro_count += kept;
        }
    }
    return macro_count;
}

static bool examine(push_search *s, uint32_t id, position *p) {
    macro_search *d = (macro_search *)s;
    const board *b = s->search_dir->board;
    int left = 0;
    examination verdict = pz_examine_bound(&d->matched, id, p, &left);
    if (verdict != EXPAND_NOW) {
        return verdict == NOTHING_TO_EXPAND;
    }
    DECLARE_CELL_SET(fillable, b);
    int macro_count =
        find_stage(d, id, p, fillable) ? queue_goal_macros(d, id, p, fillable, left) : -1;
    if (macro_count < 0) {
        return false;
    }
    DECLARE_CELL_SET(boxes, b);
    choose_boxes(s->ctx, s->search_dir, p, true, boxes);
    for (int tile = 0; tile < b->tiles; tile++) {
        boxes[tile] = boxes[tile] & ~filled_at(&d->goal_order, staged(d, id)->stage)[tile];
    }
    left = pz_bound_of(&d->matched.bound, p);
    return left == NO_MATCHING ||
           pz_queue_pushes(&d->matched, id, p, boxes, left, macro_count ? DELAY : 0);
}

static void *open_search(solve_context *ctx, pz_arena *arena, const search_direction *sd,
                         int variant) {
    (void)variant;

    static const push_hooks hooks = {.node_size = sizeof(staged_node), .examine = examine};
    macro_search *d = PZ_NEW(arena, macro_search, 1);
    bool ready = d && pz_push_search_open(&d->matched.search, &hooks, ctx, arena, sd) &&
                 pz_bound_open(&d->matched.bound, ctx, arena, sd) &&
                 pz_goal_order_open(&d->goal_order, ctx, arena) &&
                 pz_potentials_open(&d->potentials, arena, sd);
    if (ready) {
        d->matched.bound.credit = INT32_MAX;
    }
    return ready && pz_visit_starts(sd, pz_enter_start, d) ? d : NULL;
}

const engine pz_goal_macros = {.open = open_search, .run = pz_push_search_run};
