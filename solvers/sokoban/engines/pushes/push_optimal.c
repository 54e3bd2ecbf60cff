/* The push-optimal engine: A* (Hart, Nilsson and Raphael, 1968) over single pushes or pulls,
 * with the minimum-cost matching as its heuristic, as in Junghanns and Schaeffer's Rolling Stone
 * (2001). Ties go to the position with the lowest heuristic.
 *
 * The heuristic never overestimates, a position reached more cheaply is reopened, and every
 * pruning rule keeps some solution with the fewest pushes. So the lowest open estimate is a
 * lower bound, and an empty queue proves that nothing beats the best solution known. */
#include "sokoban/engines/pushes/push_optimal.h"

#include "sokoban/engines/engines.h"

/* A push is estimated from the potentials of its parent's matching. Every push moves a box to
 * the other colour of a chessboard, so the bound changes by an odd number. */
bool pz_queue_pushes(matched_search *m, uint32_t id, const position *p, const uint64_t *boxes,
                     int left, int delay) {
    const search_direction *sd = m->search.search_dir;
    int pushes = node_of(&m->search, id)->cost + 1;
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        FOR_EACH_CELL_WHERE (
            box, tile, sd->board,
            boxes[tile] ? boxes[tile] & movable_boxes(sd, p->boxes, p->region, tile, direction)
                        : 0) {
            int change = bound_change(&m->bound, box, direction);
            int after = max_int(left + (change | 1), 0);
            if (change < NO_MATCHING / 4 &&
                !queue_push(&m->search, pushes + after + delay, id, box, direction, after)) {
                return false;
            }
        }
    }
    return true;
}

examination pz_examine_bound(matched_search *m, uint32_t id, const position *p, int *left) {
    push_search *s = &m->search;
    push_node *n = node_of(s, id);
    pz_count_steps(s->ctx->budget, 16 * (size_t)s->search_dir->board->box_count);
    *left = pz_bound_of(&m->bound, p);
    bool went_well = true;
    if (*left == NO_MATCHING) {
        n->dead = true;
        went_well = pz_spend(s->ctx->budget, 1);
    } else if (*left == 0 && is_finished(s->search_dir, p)) {
        went_well = pz_offer_state(s->ctx, s->search_dir, &s->states, id);
    } else if (n->cost + *left > s->open.estimate) {
        went_well = queue_push(s, n->cost + *left, id, 0, NO_PUSH, *left);
    } else {
        n->expanded = true;
        s->ctx->budget->progress.expanded++;
        return EXPAND_NOW;
    }
    return went_well ? NOTHING_TO_EXPAND : EXAMINATION_FAILED;
}

static bool examine(push_search *s, uint32_t id, position *p) {
    matched_search *m = (matched_search *)s;
    int left = 0;
    examination verdict = pz_examine_bound(m, id, p, &left);
    if (verdict != EXPAND_NOW) {
        return verdict == NOTHING_TO_EXPAND;
    }
    DECLARE_CELL_SET(boxes, s->search_dir->board);
    choose_boxes(s->ctx, s->search_dir, p, true, boxes);
    return pz_queue_pushes(m, id, p, boxes, left, 0);
}

static void *open_search(solve_context *ctx, pz_arena *arena, const search_direction *sd,
                         int variant) {
    (void)variant;
    static const push_hooks hooks = {
        .node_size = sizeof(push_node), .proves = true, .meets = true, .examine = examine};
    matched_search *m = PZ_NEW(arena, matched_search, 1);
    bool ready = m && pz_push_search_open(&m->search, &hooks, ctx, arena, sd) &&
                 pz_bound_open(&m->bound, ctx, arena, sd) && pz_visit_starts(sd, pz_enter_start, m);
    return ready ? m : NULL;
}

const engine pz_push_optimal = {.open = open_search, .run = pz_push_search_run};
