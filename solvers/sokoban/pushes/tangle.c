/* A lower bound on the pushes, from the boxes that are in each other's way.
 *
 * Taking a box off the board never makes a level harder. So this search takes away each box as soon
 * as it could go to a target without waste (see prices.h), and finds the least waste with which the
 * rest of the tangle comes undone. Boxes that need no thought are just what makes plain A* drown in
 * equally good positions, and here they are gone. */
#include "sokoban/engines.h"
#include "sokoban/pushes/prices.h"
#include "sokoban/pushes/push_search.h"

typedef struct {
    push_search search;
    prices prices;
} tangle;

static bool is_free(tangle *t, const position *p, int box) {
    const prices *pr = &t->prices;
    return (has(pr->tight, box) && price_at(pr, box, p->player) == -pr->worth[box]) ||
           pz_find_box_paths(&t->search.task->paths, t->search.way, p, box,
                             without_waste(pr, pr->tight));
}

static void take_free_boxes(tangle *t, position *p) {
    const way *w = t->search.way;
    const board *b = w->board;
    for (bool taken = true; taken;) {
        taken = false;
        FOR_EACH_CELL (box, b, p->boxes[tile] & (touching(b, p->region, tile) | w->targets[tile])) {
            if (is_free(t, p, box)) {
                flip_box(p, box);
                settle_player(b, p, p->player);
                taken = true;
            }
        }
    }
}

static int waste_of(const tangle *t, int box, int direction) {
    const way *w = t->search.way;
    const cell_sides *of = w->sides->of;
    int side = w->pulls ? direction : opposite(direction);
    int to = w->board->next[box][direction];
    return 1 + t->prices.of[of[to].stance[side]] - t->prices.of[of[box].stance[side]];
}

static int after_push(push_search *s, position *p, int box, int direction) {
    take_free_boxes((tangle *)s, p);
    return waste_of((tangle *)s, box, direction);
}

/* A box may also stay on a target that is not tight, and waste the difference. */
static int waste_of_staying(const tangle *t, const position *p) {
    int waste = 0;
    FOR_EACH_CELL (box, t->search.way->board, p->boxes[tile]) {
        waste += -t->prices.worth[box] - price_at(&t->prices, box, p->player);
    }
    return waste;
}

/* The cost of a node is the bound of the start plus the waste so far. */
static bool examine(push_search *s, uint32_t id, position *p) {
    tangle *t = (tangle *)s;
    const way *w = s->way;
    int cost = node_of(s, id)->cost;
    int boxes_left = set_size(w->board, p->boxes);
    if (set_within(w->board, p->boxes, w->targets)) {
        int total = cost + waste_of_staying(t, p);
        if (total <= s->open.estimate) {
            return false;
        }
        if (!queue_push(s, total, id, 0, NO_PUSH, 0)) {
            return false;
        }
    }
    s->task->budget->progress.expanded++;
    CELL_SET(boxes, w->board);
    choose_boxes(s->task, s->way, p, false, boxes);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        FOR_EACH_CELL (box, w->board,
                       boxes[tile] & within_reach(w, p->boxes, p->region, tile, direction)) {
            int waste = waste_of(t, box, direction);
            if (waste < NO_MATCHING / 4 &&
                !queue_push(s, cost + waste, id, box, direction, boxes_left)) {
                return false;
            }
        }
    }
    return true;
}

static bool add_start(void *self, position *start) {
    tangle *t = self;
    int cost = 0;
    FOR_EACH_CELL (target, t->search.way->board, t->search.way->targets[tile]) {
        cost += t->prices.worth[target];
    }
    FOR_EACH_CELL (box, t->search.way->board, start->boxes[tile]) {
        cost = min_int(cost + price_at(&t->prices, box, start->player), NO_MATCHING);
    }
    if (cost >= NO_MATCHING / 2) {
        return true;
    }
    take_free_boxes(t, start);
    uint32_t id = NO_STATE;
    cost = max_int(cost, 0);
    return pz_enter_position(&t->search, start, NO_STATE, cost, &id) &&
           (id == NO_STATE || queue_push(&t->search, cost, id, 0, NO_PUSH, 0));
}

static void *open_search(task *t, pz_arena *arena, const way *w, int variant) {
    (void)variant;
    static const push_hooks hooks = {.node_size = sizeof(push_node),
                                     .proves = true,
                                     .seeks_corrals = true,
                                     .after_push = after_push,
                                     .examine = examine};
    tangle *self = PZ_NEW(arena, tangle, 1);
    bool ready = self && pz_push_search_open(&self->search, &hooks, t, arena, w) &&
                 pz_prices_open(&self->prices, arena, w) && self->prices.total != NO_MATCHING &&
                 pz_each_start(w, add_start, self);
    return ready ? self : NULL;
}

const engine pz_tangle_bound = {open_search, pz_push_search_run};
