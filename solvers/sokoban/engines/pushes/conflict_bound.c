/* The conflict bound: engines that raise the lower bound on pushes, and find no solutions. They
 * generalise the linear conflicts of Junghanns and Schaeffer (2001) to any number of boxes.
 *
 * The search is A* on a relaxed level, in which a box is removed as soon as it could be moved to a
 * target without excess (see potentials.h). It finds the least excess with which all the boxes can
 * be removed. Removing a box never makes a level harder, so the start's matching plus that excess
 * is a lower bound. The relaxed search is small because the removed boxes are those whose many
 * equally good orders of pushes swamp plain A*.
 *
 * Forward, it sees only the conflicts of the boxes as they start; backward, only those of packing
 * the goals. The additive engine gets both, by cost partitioning (Katz and Domshlak, 2008): the
 * excess of each push is charged in only one of the two searches, so their results can be added. */
#include "sokoban/engines/engines.h"
#include "sokoban/engines/pushes/potentials.h"
#include "sokoban/engines/pushes/push_search.h"

/* The excess of a move after which its box could reach no target is at least this. */
enum { FATAL = NO_MATCHING / 4 };

/* The most work for one backward search of the additive engine, and for all of them. */
enum { BACKWARD_WORK = 1000000, PARTITION_WORK = 20000000 };

typedef struct {
    push_search search;
    const potentials *potentials; /* NULL if every target takes a box without excess */
    int (*excess)[DIRECTIONS];    /* by cell: what is charged for moving a box from there */
    uint8_t *free_directions;     /* by cell: a bit for each of those moves that is charged 0 */
    int start_cost;               /* added to that of each start */
} conflict_search;

/* The excess of a move in the direction whose potentials these are. */
static int excess_of(const search_direction *sd, const potentials *pr, int box, int direction) {
    if (!has(sd->movable[direction], box)) {
        return FATAL;
    }
    const cell_box_states *of = sd->box_states->of;
    int side = sd->pulls ? direction : opposite(direction);
    int after = pr->of[of[sd->board->next[box][direction]].by_side[side]];
    return after >= FATAL ? FATAL : 1 + after - pr->of[of[box].by_side[side]];
}

static void set_excess(conflict_search *c, int box, int direction, int excess) {
    c->excess[box][direction] = excess;
    c->free_directions[box] &= (uint8_t) ~(1U << direction);
    c->free_directions[box] |= (uint8_t)((excess == 0) << direction);
}

/* Whether the box could go to a target without excess. */
static bool is_free(conflict_search *c, const position *p, int box) {
    const potentials *pr = c->potentials;
    const uint64_t *ends = pr ? pr->tight : c->search.search_dir->targets;
    if (has(ends, box) && (!pr || potential_at(pr, box, p->player) == -pr->target_potential[box])) {
        return true;
    }
    path_limits limits = {.directions = c->free_directions, .ends = ends};
    return pz_find_box_paths(&c->search.ctx->paths, c->search.search_dir, p, box, limits);
}

static void remove_free_boxes(conflict_search *c, position *p) {
    const search_direction *sd = c->search.search_dir;
    const board *b = sd->board;
    for (bool removed = true; removed;) {
        removed = false;
        FOR_EACH_CELL_WHERE (
            box, tile, b, p->boxes[tile] & (adjacent_to(b, p->region, tile) | sd->targets[tile])) {
            if (is_free(c, p, box)) {
                flip_box(p, box);
                normalise_player(b, p, p->player);
                removed = true;
            }
        }
    }
}

static int after_push(push_search *s, position *p, int box, int direction) {
    conflict_search *c = (conflict_search *)s;
    remove_free_boxes(c, p);
    return c->excess[box][direction];
}

/* The excess of leaving every box on the target where it stands. */
static int excess_of_staying(const conflict_search *c, const position *p) {
    int excess = 0;
    FOR_EACH_CELL_WHERE (box, tile, c->search.search_dir->board,
                         c->potentials ? p->boxes[tile] : 0) {
        excess +=
            -c->potentials->target_potential[box] - potential_at(c->potentials, box, p->player);
    }
    return excess;
}

/* The cost of a node is the bound of the start plus the excess so far. */
static bool examine(push_search *s, uint32_t id, position *p) {
    conflict_search *c = (conflict_search *)s;
    const search_direction *sd = s->search_dir;
    int cost = node_of(s, id)->cost;
    if (is_subset(sd->board, p->boxes, sd->targets)) {
        int total = cost + excess_of_staying(c, p);
        if (total <= s->open.estimate || !queue_push(s, total, id, 0, NO_PUSH, 0)) {
            return false;
        }
    }
    s->ctx->budget->progress.expanded++;
    int boxes_left = set_size(sd->board, p->boxes);
    DECLARE_CELL_SET(boxes, sd->board);
    choose_boxes(s->ctx, sd, p, false, boxes);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        FOR_EACH_CELL_WHERE (box, tile, sd->board,
                             boxes[tile] &
                                 movable_boxes(sd, p->boxes, p->region, tile, direction)) {
            int excess = c->excess[box][direction];
            if (excess < FATAL && !queue_push(s, cost + excess, id, box, direction, boxes_left)) {
                return false;
            }
        }
    }
    return true;
}

/* The sum of the potentials of the targets and the boxes; NO_MATCHING / 2 or more if it is dead. */
static int sum_of_potentials(const search_direction *sd, const potentials *pr, const position *p) {
    int sum = 0;
    FOR_EACH_CELL (target, sd->board, sd->targets) {
        sum += pr->target_potential[target];
    }
    FOR_EACH_CELL (box, sd->board, p->boxes) {
        sum = min_int(sum + potential_at(pr, box, p->player), NO_MATCHING);
    }
    return max_int(sum, 0);
}

static bool add_start(void *self, position *start) {
    conflict_search *c = self;
    int cost = c->start_cost +
               (c->potentials ? sum_of_potentials(c->search.search_dir, c->potentials, start) : 0);
    if (cost >= NO_MATCHING / 2) {
        return true;
    }
    remove_free_boxes(c, start);
    uint32_t id = NO_STATE;
    return pz_enter_position(&c->search, start, NO_STATE, cost, &id) &&
           (id == NO_STATE || queue_push(&c->search, cost, id, 0, NO_PUSH, 0));
}

static bool start_search(conflict_search *c, solve_context *ctx, pz_arena *arena,
                         const search_direction *sd) {
    static const push_hooks whole = {.node_size = sizeof(push_node),
                                     .proves = true,
                                     .checks_corrals = true,
                                     .after_push = after_push,
                                     .examine = examine};
    static const push_hooks part = {
        .node_size = sizeof(push_node), .after_push = after_push, .examine = examine};
    return pz_push_search_open(&c->search, c->potentials ? &whole : &part, ctx, arena, sd) &&
           pz_visit_starts(sd, add_start, c);
}

static bool allocate_charges(conflict_search *c, pz_arena *arena, const board *b) {
    c->excess = pz_resize(arena, NULL, cell_count(b), sizeof *c->excess);
    c->free_directions = PZ_NEW_ZEROED(arena, uint8_t, cell_count(b));
    return c->excess && c->free_directions;
}

/* A search that charges all the excess, and has not been started. NULL if the budget stops the
 * work, or the start has no matching. */
static conflict_search *new_search(pz_arena *arena, const search_direction *sd) {
    conflict_search *c = PZ_NEW_ZEROED(arena, conflict_search, 1);
    potentials *pr = PZ_NEW(arena, potentials, 1);
    if (!c || !pr || !allocate_charges(c, arena, sd->board) || !pz_potentials_open(pr, arena, sd) ||
        pr->total == NO_MATCHING) {
        return NULL;
    }
    c->potentials = pr;
    FOR_EACH_CELL (box, sd->board, sd->live) {
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            set_excess(c, box, direction, excess_of(sd, pr, box, direction));
        }
    }
    return c;
}

static void *open_search(solve_context *ctx, pz_arena *arena, const search_direction *sd,
                         int variant) {
    (void)variant;
    conflict_search *c = new_search(arena, sd);
    return c && start_search(c, ctx, arena, sd) ? c : NULL;
}

/* A lower bound on the excess that a backward search is charged. -1 if the budget stops it. */
static int least_backward_excess(solve_context *ctx, conflict_search *backward) {
    pz_arena scratch = pz_arena_open(ctx->budget);
    int excess = -1;
    if (start_search(backward, ctx, &scratch, &ctx->prepared->backward)) {
        pz_push_search_run(backward, pz_work_done(ctx->budget) + BACKWARD_WORK);
        excess = backward->search.open.estimate;
    }
    pz_arena_close(&scratch);
    return pz_spend(ctx->budget, 1000) && ctx->budget->stopped_by == PZ_NOT_STOPPED ? excess : -1;
}

/* Charges the pushes from a cell in one of the two searches, and makes them free in the other. The
 * backward search has them as pulls. Returns whether any of them has excess to charge. */
static bool assign_pushes(const search_direction *sd, conflict_search *forward,
                          conflict_search *backward, int box, bool to_backward) {
    bool has_excess = false;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        if (!has(sd->movable[direction], box)) {
            continue;
        }
        int excess = excess_of(sd, forward->potentials, box, direction);
        int other = excess >= FATAL ? FATAL : 0;
        has_excess = has_excess || (excess > 0 && excess < FATAL);
        set_excess(forward, box, direction, to_backward ? other : excess);
        set_excess(backward, sd->board->next[box][direction], opposite(direction),
                   to_backward ? excess : other);
    }
    return has_excess;
}

/* Starts with all the excess charged backward. Then it hands to the forward search each cell that
 * the backward one can do without, the farthest from the goals first. Returns the backward excess,
 * or -1 if the budget stops the work. */
static int partition_excess(solve_context *ctx, conflict_search *forward, conflict_search *backward,
                            const int *height) {
    const search_direction *sd = &ctx->prepared->forward;
    int64_t until = pz_work_done(ctx->budget) + PARTITION_WORK;
    int highest = 0;
    FOR_EACH_CELL (box, sd->board, sd->live) {
        assign_pushes(sd, forward, backward, box, true);
        highest = max_int(highest, height[box]);
    }
    int excess = least_backward_excess(ctx, backward);
    for (int level = highest; level >= 0 && excess > 0 && pz_work_done(ctx->budget) < until;
         level--) {
        FOR_EACH_CELL (box, sd->board, sd->live) {
            if (height[box] == level && pz_work_done(ctx->budget) < until &&
                assign_pushes(sd, forward, backward, box, false) &&
                least_backward_excess(ctx, backward) < excess) {
                assign_pushes(sd, forward, backward, box, true);
            }
        }
        if (!pz_spend(ctx->budget, (size_t)sd->square_count)) {
            return -1;
        }
    }
    return excess;
}

static void *open_additive(solve_context *ctx, pz_arena *arena, const search_direction *sd,
                           int variant) {
    (void)variant;
    conflict_search *forward = new_search(arena, sd);
    conflict_search backward = {0};
    const int *height = pz_steps_from(arena, sd->board, sd->targets);
    if (!forward || !height || !allocate_charges(&backward, arena, sd->board)) {
        return NULL;
    }
    forward->start_cost = partition_excess(ctx, forward, &backward, height);
    return forward->start_cost > 0 && start_search(forward, ctx, arena, sd) ? forward : NULL;
}

/* Every push moves a box to the other colour of a chessboard, so all solutions have the parity of
 * the start's matching. */
static slice_end run(void *self, int64_t until) {
    conflict_search *c = self;
    slice_end end = pz_push_search_run(&c->search, until);
    int bound = c->search.open.estimate;
    if (bound > 0 && c->search.ctx->budget->stopped_by == PZ_NOT_STOPPED) {
        raise_push_bound(c->search.ctx, bound + ((bound ^ c->potentials->total) & 1));
    }
    return end;
}

const engine pz_conflict_bound = {.open = open_search, .run = run};
const engine pz_additive_conflict_bound = {.open = open_additive, .run = run};
