/* Greedy best-first search (Doran and Michie, 1966) over single pushes or pulls: an engine that
 * finds solutions to crowded levels, where few macro moves exist and a packing plan can't be
 * followed.
 *
 * It always expands the position that looks nearest to the end: by its matching bound, by how much
 * floor is closed to the player and, in some variants, by its progress along a packing plan. A
 * position costs a tenth of what it does in the feature-space search, so the two directions soon
 * meet. It discards only dead positions, so an empty queue proves the level unsolvable. */
#include "core/random.h"
#include "sokoban/engines.h"
#include "sokoban/fess/packing_plan.h"
#include "sokoban/pushes/push_optimal.h"

/* Priorities are in quarters of a push. */
enum { PUSH = 4 };

enum { PLANNING_WORK = 3000000, TABLE_CREDIT = 1000000 };

typedef struct {
    matched_search matched;
    pz_random random;
    plan plan;

    /* The weights of the priority's terms. */
    int per_plan_step, per_closed_cell, per_region;
    int noise; /* the most that is added at random */
} best_first;

/* The terms of a position's priority other than its bound. */
static int penalty_of(const best_first *f, const position *p) {
    const board *b = f->matched.search.search_dir->board;
    int closed_cells = b->floor_count - b->box_count - set_size(b, p->region);
    int penalty = f->per_closed_cell * closed_cells;
    if (f->per_region > 0 && closed_cells > 0) {
        penalty += f->per_region * (pz_count_regions(b, p->open) - 1);
    }
    if (f->per_plan_step > 0) {
        penalty +=
            f->per_plan_step * plan_steps_left(&f->plan, pz_plan_progress(&f->plan, p->boxes));
    }
    return penalty;
}

static bool queue_pushes(best_first *f, uint32_t id, const position *p, int left) {
    push_search *s = &f->matched.search;
    const search_direction *sd = s->search_dir;
    int penalty = penalty_of(f, p);
    DECLARE_CELL_SET(boxes, sd->board);
    choose_boxes(s->ctx, sd, p, true, boxes);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        FOR_EACH_CELL_WHERE (
            box, tile, sd->board,
            boxes[tile] ? boxes[tile] & movable_boxes(sd, p->boxes, p->region, tile, direction)
                        : 0) {
            int change = bound_change(&f->matched.bound, box, direction);
            if (change >= NO_MATCHING / 4) {
                continue;
            }
            int priority = PUSH * max_int(left + (change | 1), 0) + penalty;
            priority += f->noise > 0 ? random_between(&f->random, 0, f->noise) : 0;
            if (!queue_push(s, 0, id, box, direction, priority)) {
                return false;
            }
        }
    }
    return true;
}

static bool examine(push_search *s, uint32_t id, position *p) {
    best_first *f = (best_first *)s;
    const search_direction *sd = s->search_dir;
    pz_count_steps(s->ctx->budget,
                   100 + 16 * (size_t)sd->board->box_count + 32 * (size_t)sd->board->tiles);
    if (s->moved != NO_CELL && is_corral_deadlock(s->ctx, sd, p, s->moved)) {
        return true;
    }
    int left = pz_bound_of(&f->matched.bound, p);
    if (left == NO_MATCHING) {
        return pz_spend(s->ctx->budget, 1);
    }
    if (left == 0 && is_finished(sd, p)) {
        pz_offer_state(s->ctx, sd, &s->states, id);
        return false;
    }
    s->ctx->budget->progress.expanded++;
    return !pz_meet(s->ctx, sd, &s->states, id) && queue_pushes(f, id, p, left);
}

static int one_of(pz_random *random, int first, int second, int third) {
    return (int[]){first, second, third}[random_between(random, 0, 2)];
}

/* Variant 0 needs no plan. The others are drawn at random. */
static void choose_weights(best_first *f, int variant) {
    f->per_closed_cell = 1;
    if (variant > 0) {
        f->per_plan_step = one_of(&f->random, 2, 4, 10) * PUSH;
        f->per_closed_cell = one_of(&f->random, 0, 1, 3);
        f->per_region = one_of(&f->random, 0, 0, 4) * PUSH;
        f->noise = one_of(&f->random, 0, 0, PUSH);
    }
}

static void *open_search(solve_context *ctx, pz_arena *arena, const search_direction *sd,
                         int variant) {
    static const push_hooks hooks = {
        .node_size = sizeof(push_node), .proves = true, .never_reopens = true, .examine = examine};
    best_first *f = PZ_NEW_ZEROED(arena, best_first, 1);
    if (!f || !pz_push_search_open(&f->matched.search, &hooks, ctx, arena, sd) ||
        !pz_bound_open(&f->matched.bound, ctx, arena, sd, NULL)) {
        return NULL;
    }
    f->matched.bound.credit = TABLE_CREDIT;
    f->random = (pz_random){(uint64_t)variant * 2 + sd->pulls};
    choose_weights(f, variant);
    uint32_t plan_seed = variant % 2 == 1 ? 0 : (uint32_t)variant;
    bool parks_far = random_chance(&f->random, 50);
    if (f->per_plan_step > 0 &&
        !pz_find_plan(&f->plan, ctx, arena, sd, PLANNING_WORK, plan_seed, parks_far)) {
        return NULL;
    }
    return pz_visit_starts(sd, pz_enter_start, f) ? f : NULL;
}

const engine pz_best_first = {.open = open_search, .run = pz_push_search_run};
