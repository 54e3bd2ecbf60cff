/* Looks for a solution with few pushes: A* that puts boxes away whenever it can.
 *
 * If a box can be taken without waste to a goal that is due, that is done in one step, the box
 * stays there, and the position's other pushes are put off. So this proves nothing. But its
 * solutions are often the best, and the bound of another engine then shows it. */
#include "sokoban/engines.h"
#include "sokoban/pushes/least_pushes.h"
#include "sokoban/pushes/packing.h"

/* By how much the other pushes are put off, and how many deliveries a position may have. */
enum { DELAY = 100, MOST_DELIVERIES = 3 };

typedef struct {
    push_node node;
    uint32_t stage;
} staged_node;

typedef struct {
    matched_search matched;
    packing packing;
    prices prices; /* of the position at hand */
} deliveries;

static staged_node *staged(const deliveries *d, uint32_t id) {
    return (staged_node *)node_of(&d->matched.search, id);
}

/* A position is at its parent's stage, or further if it has boxes on goals that are due. */
static bool find_stage(deliveries *d, uint32_t id, const position *p, uint64_t *due) {
    const board *b = d->matched.search.way->board;
    staged_node *n = staged(d, id);
    n->stage = n->node.parent == NO_STATE ? 0 : staged(d, n->node.parent)->stage;
    n->stage = set_within(b, filled_at(&d->packing, n->stage), p->boxes) ? n->stage : 0;
    CELL_SET(arrived, b);
    while (n->stage != NO_STATE && pz_due_goals(&d->packing, n->stage, due)) {
        SET_EACH(b, arrived, due[tile] & p->boxes[tile])
        if (first_cell(b, arrived) == NO_CELL) {
            return true;
        }
        n->stage = pz_stage_after(&d->packing, n->stage, first_cell(b, arrived));
    }
    return false;
}

/* Queues the delivery that was found last. Returns whether it kept the estimate, or -1 if the
 * budget stops it. */
static int queue_delivery(deliveries *d, uint32_t parent, const position *from, int box,
                          const box_stop *stop, int left) {
    push_search *s = &d->matched.search;
    POSITION(p, s->way->board);
    place_boxes(s->way->board, &p, from->boxes);
    move_box(&p, box, stop->cell);
    settle_player(s->way->board, &p, player_at_stop(s->way, stop));
    int cost = node_of(s, parent)->cost + stop->pushes;
    int after = pz_bound_of(&d->matched.bound, &p);
    uint32_t id = NO_STATE;
    if (after != NO_MATCHING &&
        (!pz_enter_position(s, &p, parent, cost, &id) ||
         (id != NO_STATE && !queue_push(s, cost + after, id, 0, NO_PUSH, after)))) {
        return -1;
    }
    return after + stop->pushes <= left;
}

static int deliver(deliveries *d, uint32_t id, const position *p, uint64_t *due, int left) {
    push_search *s = &d->matched.search;
    const board *b = s->way->board;
    if (first_cell(b, due) == NO_CELL) {
        return 0;
    }
    pz_reprice(&d->prices, s->way, d->matched.bound.table, &d->matched.bound.matching);
    SET_EACH(b, due, due[tile] & d->prices.tight[tile])
    int delivered = 0;
    const uint64_t *filled = filled_at(&d->packing, staged(d, id)->stage);
    const uint64_t *fixed = d->matched.bound.table->fixed;
    FOR_EACH_CELL (box, b,
                   p->boxes[tile] & ~filled[tile] & ~(fixed ? fixed[tile] : 0) &
                       touching(b, p->region, tile)) {
        if (delivered >= MOST_DELIVERIES) {
            continue;
        }
        box_paths *paths = &s->task->paths;
        pz_find_box_paths(paths, s->way, p, box, without_waste(&d->prices, NULL));
        const box_stop *stop = paths->stops + paths->count - 1;
        while (stop > paths->stops && !has(due, stop->cell)) {
            stop--;
        }
        if (stop > paths->stops) {
            int kept = queue_delivery(d, id, p, box, stop, left);
            if (kept < 0) {
                return -1;
            }
            delivered += kept;
        }
    }
    return delivered;
}

static bool examine(push_search *s, uint32_t id, position *p) {
    deliveries *d = (deliveries *)s;
    const board *b = s->way->board;
    int left = 0;
    examination verdict = pz_examine_bound(&d->matched, id, p, &left);
    if (verdict != EXPAND_NOW) {
        return verdict == NOTHING_TO_EXPAND;
    }
    CELL_SET(due, b);
    int delivered = find_stage(d, id, p, due) ? deliver(d, id, p, due, left) : -1;
    if (delivered < 0) {
        return false;
    }
    CELL_SET(boxes, b);
    choose_boxes(s->task, s->way, p, true, boxes);
    SET_EACH(b, boxes, boxes[tile] & ~filled_at(&d->packing, staged(d, id)->stage)[tile])
    left = pz_bound_of(&d->matched.bound, p);
    return left == NO_MATCHING ||
           pz_queue_pushes(&d->matched, id, p, boxes, left, delivered ? DELAY : 0);
}

static void *open_search(task *t, pz_arena *arena, const way *w, int variant) {
    (void)variant;

    static const push_hooks hooks = {.node_size = sizeof(staged_node), .examine = examine};
    deliveries *d = PZ_NEW(arena, deliveries, 1);
    bool ready = d && pz_push_search_open(&d->matched.search, &hooks, t, arena, w) &&
                 pz_bound_open(&d->matched.bound, t, arena, w, NULL) &&
                 pz_packing_open(&d->packing, t, arena) && pz_prices_open(&d->prices, arena, w);
    if (ready) {
        d->matched.bound.credit = INT32_MAX;
    }
    return ready && pz_each_start(w, pz_enter_start, d) ? d : NULL;
}

const engine pz_deliveries = {open_search, pz_push_search_run};
