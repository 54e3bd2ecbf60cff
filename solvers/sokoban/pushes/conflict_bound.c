/* The conflict bound: an engine that raises the lower bound on pushes, and finds no solutions.
 * It generalises the linear conflicts of Junghanns and Schaeffer (2001) to any number of boxes.
 *
 * It is A* on a relaxed level, in which a box is removed as soon as it could be pushed to a
 * target without excess (see potentials.h). It finds the least excess with which all the boxes
 * can be removed. Removing a box never makes a level harder, so the start's matching plus that
 * excess is a lower bound. The relaxed search is small because the removed boxes are those whose
 * many equally good orders of pushes swamp plain A*. */
#include "sokoban/engines.h"
#include "sokoban/pushes/potentials.h"
#include "sokoban/pushes/push_search.h"

typedef struct {
    push_search search;
    potentials potentials;
} conflict_search;

/* Whether the box could go to a target without excess. */
static bool is_free(conflict_search *c, const position *p, int box) {
    const potentials *pr = &c->potentials;
    return (has(pr->tight, box) &&
            potential_at(pr, box, p->player) == -pr->target_potential[box]) ||
           pz_find_box_paths(&c->search.ctx->paths, c->search.search_dir, p, box,
                             without_excess(pr, pr->tight));
}

static void take_free_boxes(conflict_search *c, position *p) {
    const search_direction *sd = c->search.search_dir;
    const board *b = sd->board;
    for (bool taken = true; taken;) {
        taken = false;
        FOR_EACH_CELL_WHERE (
            box, tile, b, p->boxes[tile] & (adjacent_to(b, p->region, tile) | sd->targets[tile])) {
            if (is_free(c, p, box)) {
                flip_box(p, box);
                normalise_player(b, p, p->player);
                taken = true;
            }
        }
    }
}

static int excess_of(const conflict_search *c, int box, int direction) {
    const search_direction *sd = c->search.search_dir;
    const cell_box_states *of = sd->box_states->of;
    int side = sd->pulls ? direction : opposite(direction);
    int to = sd->board->next[box][direction];
    return 1 + c->potentials.of[of[to].by_side[side]] - c->potentials.of[of[box].by_side[side]];
}

static int after_push(push_search *s, position *p, int box, int direction) {
    take_free_boxes((conflict_search *)s, p);
    return excess_of((conflict_search *)s, box, direction);
}

/* The excess of leaving every box on the target where it stands. */
static int excess_of_staying(const conflict_search *c, const position *p) {
    int excess = 0;
    FOR_EACH_CELL (box, c->search.search_dir->board, p->boxes) {
        excess +=
            -c->potentials.target_potential[box] - potential_at(&c->potentials, box, p->player);
    }
    return excess;
}

/* The cost of a node is the bound of the start plus the excess so far. */
static bool examine(push_search *s, uint32_t id, position *p) {
    conflict_search *c = (conflict_search *)s;
    const search_direction *sd = s->search_dir;
    int cost = node_of(s, id)->cost;
    int boxes_left = set_size(sd->board, p->boxes);
    if (is_subset(sd->board, p->boxes, sd->targets)) {
        int total = cost + excess_of_staying(c, p);
        if (total <= s->open.estimate) {
            return false;
        }
        if (!queue_push(s, total, id, 0, NO_PUSH, 0)) {
            return false;
        }
    }
    s->ctx->budget->progress.expanded++;
    DECLARE_CELL_SET(boxes, sd->board);
    choose_boxes(s->ctx, s->search_dir, p, false, boxes);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        FOR_EACH_CELL_WHERE (box, tile, sd->board,
                             boxes[tile] &
                                 movable_boxes(sd, p->boxes, p->region, tile, direction)) {
            int excess = excess_of(c, box, direction);
            if (excess < NO_MATCHING / 4 &&
                !queue_push(s, cost + excess, id, box, direction, boxes_left)) {
                return false;
            }
        }
    }
    return true;
}

static bool add_start(void *self, position *start) {
    conflict_search *c = self;
    int cost = 0;
    FOR_EACH_CELL (target, c->search.search_dir->board, c->search.search_dir->targets) {
        cost += c->potentials.target_potential[target];
    }
    FOR_EACH_CELL (box, c->search.search_dir->board, start->boxes) {
        cost = min_int(cost + potential_at(&c->potentials, box, start->player), NO_MATCHING);
    }
    if (cost >= NO_MATCHING / 2) {
        return true;
    }
    take_free_boxes(c, start);
    uint32_t id = NO_STATE;
    cost = max_int(cost, 0);
    return pz_enter_position(&c->search, start, NO_STATE, cost, &id) &&
           (id == NO_STATE || queue_push(&c->search, cost, id, 0, NO_PUSH, 0));
}

static void *open_search(solve_context *ctx, pz_arena *arena, const search_direction *sd,
                         int variant) {
    (void)variant;
    static const push_hooks hooks = {.node_size = sizeof(push_node),
                                     .proves = true,
                                     .checks_corrals = true,
                                     .after_push = after_push,
                                     .examine = examine};
    conflict_search *self = PZ_NEW(arena, conflict_search, 1);
    bool ready = self && pz_push_search_open(&self->search, &hooks, ctx, arena, sd) &&
                 pz_potentials_open(&self->potentials, arena, sd) &&
                 self->potentials.total != NO_MATCHING && pz_visit_starts(sd, add_start, self);
    return ready ? self : NULL;
}

const engine pz_conflict_bound = {open_search, pz_push_search_run};
