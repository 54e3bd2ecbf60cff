/* The backward dive, for levels that start nearly solved, but with an empty goal that is buried
 * under many others, as at the end of a chain. Most boxes must then leave their goals and come
 * back, which a search that heads for the nearest end never tries.
 *
 * The dive is a greedy search that pulls boxes off the goals, in their digging order, and as far
 * away as it can. It ends once the goals that start empty are clear. A relay (relay.h) then looks
 * for the way to that position. If either half fails, it dives again with other weights. It proves
 * nothing, and ends at once on a level of another kind. */
#include "sokoban/board/move_counts.h"
#include "sokoban/engines/divide/digging_order.h"
#include "sokoban/engines/divide/relay.h"
#include "sokoban/engines/engines.h"
#include "sokoban/engines/pushes/push_search.h"

/* The level's kind: an empty goal this deep, and this many goals for each that is empty. */
enum { LEAST_DEPTH = 10, GOALS_PER_EMPTY_GOAL = 3 };

/* After a new best position, a dive may go on for half as many expansions again, and this many. */
enum { PATIENCE = 3000 };

/* A queue's rank is the priority, shifted to give the start this rank. */
enum { START_RANK = MAX_RANK - 512 };

typedef struct {
    push_node base;
    int frontier; /* the latest turn of a goal whose box has moved */
} node;

typedef struct {
    int per_turn, per_box_on_goal, per_pull_away, per_closed_cell, per_region, per_familiarity;
    int lead; /* a box may move if its goal's turn is at most this much after the frontier */
} weights;

typedef struct {
    push_search search;
    pz_arena arena; /* of the present dive */
    bool is_diving;
    weights weights;
    move_counts played;
    int start_priority, best_priority;
    int64_t expansions, last_expansion;
    uint32_t end; /* the state in which the goals are clear, or NO_STATE */

    solve_context *ctx;
    pz_random random;
    digging_order order;
    relay relay;
    int64_t work;
} diver;

static int cost_of(const diver *d, int cell) {
    const weights *w = &d->weights;
    int turn = d->order.turn[cell];
    return turn > 0 ? w->per_box_on_goal + w->per_turn * turn
                    : -w->per_pull_away * d->order.pulls_from_goals[cell];
}

static int priority_of(const diver *d, const position *p) {
    const board *b = d->search.search_dir->board;
    DECLARE_CELL_SET(closed, b);
    set_difference(b, closed, p->open, p->region);
    int priority = d->weights.per_closed_cell * set_size(b, closed) +
                   d->weights.per_region * pz_count_regions(b, closed);
    FOR_EACH_CELL (box, b, p->boxes) {
        priority += cost_of(d, box);
    }
    return priority;
}

static int frontier_of(const diver *d, uint32_t id, const position *p) {
    const board *b = d->search.search_dir->board;
    uint32_t parent = node_of(&d->search, id)->parent;
    int frontier = parent == NO_STATE ? 0 : ((node *)node_of(&d->search, parent))->frontier;
    FOR_EACH_CELL_WHERE (goal, tile, b, b->goals[tile] & p->open[tile]) {
        frontier = max_int(frontier, d->order.turn[goal]);
    }
    return frontier;
}

static bool queue_pulls(diver *d, uint32_t id, const position *p, int priority) {
    const search_direction *sd = d->search.search_dir;
    int frontier = ((node *)node_of(&d->search, id))->frontier = frontier_of(d, id, p);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        FOR_EACH_CELL_WHERE (box, tile, sd->board,
                             movable_boxes(sd, p->boxes, p->region, tile, direction)) {
            int to = sd->board->next[box][direction];
            int after =
                priority + cost_of(d, to) - cost_of(d, box) +
                d->weights.per_familiarity * familiarity(&d->played, sd->board, p->boxes, box, to);
            int rank = max_int(START_RANK + after - d->start_priority, 0);
            if (d->order.turn[box] <= frontier + d->weights.lead &&
                !queue_push(&d->search, 0, id, box, direction, rank)) {
                return false;
            }
        }
    }
    return true;
}

static bool has_cleared_the_goals(const board *b, const position *p) {
    DECLARE_CELL_SET(on_goals, b);
    set_intersection(b, on_goals, p->boxes, b->goals);
    return is_subset(b, on_goals, b->boxes);
}

static bool examine(push_search *s, uint32_t id, position *p) {
    diver *d = (diver *)s;
    const board *b = s->search_dir->board;
    pz_count_steps(s->ctx->budget, 60 + 16 * (size_t)b->tiles + 4 * (size_t)b->box_count);
    if (has_cleared_the_goals(b, p)) {
        d->end = id;
        return false;
    }
    if (s->moved != NO_CELL) {
        count_move(&d->played, b, p->boxes, s->moved);
    }
    int priority = priority_of(d, p);
    d->start_priority = d->expansions++ == 0 ? priority : d->start_priority;
    if (priority < d->best_priority) {
        d->best_priority = priority;
        d->last_expansion = d->expansions * 3 / 2 + PATIENCE;
    }
    s->ctx->budget->progress.expanded++;
    return d->expansions <= d->last_expansion && queue_pulls(d, id, p, priority);
}

static weights draw_weights(pz_random *random) {
    weights w = {.per_turn = random_between(random, 1, 3)};
    w.per_box_on_goal = random_between(random, 0, 4);
    w.per_pull_away = random_between(random, 1, 3);
    w.per_closed_cell = random_between(random, 0, 2);
    w.per_region = 8 * random_between(random, 0, 4);
    w.per_familiarity = random_between(random, 0, 6);
    w.lead = random_between(random, 1, 4);
    return w;
}

static void start_dive(diver *d) {
    static const push_hooks hooks = {
        .node_size = sizeof(node), .never_reopens = true, .examine = examine};
    const search_direction *sd = &d->ctx->prepared->backward;
    pz_arena_close(&d->arena);
    d->weights = draw_weights(&d->random);
    d->played = (move_counts){0};
    d->best_priority = INT32_MAX;
    d->expansions = 0;
    d->end = NO_STATE;
    d->is_diving = pz_push_search_open(&d->search, &hooks, d->ctx, &d->arena, sd) &&
                   pz_visit_starts(sd, pz_enter_start, &d->search);
}

static void go_on_diving(diver *d, int64_t until) {
    d->is_diving = pz_push_search_run(&d->search, until) == SLICE_USED;
    if (d->end != NO_STATE) {
        pz_relay_start(&d->relay, d->ctx, d->search.search_dir, &d->search.states, d->end,
                       &d->random);
    }
}

static void step(void *self, int64_t until) {
    diver *d = self;
    if (relay_is_running(&d->relay)) {
        pz_relay_step(&d->relay, d->ctx, d->work);
    } else if (d->is_diving) {
        go_on_diving(d, until);
    } else {
        start_dive(d);
    }
}

static slice_end run(void *self, int64_t until) {
    diver *d = self;
    return pz_run_steps(d->ctx, until, &d->work, step, d);
}

static void *open_diver(solve_context *ctx, pz_arena *arena, const search_direction *sd,
                        int variant) {
    const board *b = sd->board;
    DECLARE_CELL_SET(empty_goals, b);
    set_difference(b, empty_goals, b->goals, b->boxes);
    digging_order order;
    if (set_size(b, empty_goals) * GOALS_PER_EMPTY_GOAL > b->box_count ||
        !pz_find_digging_order(&order, arena, sd) || order.deepest < LEAST_DEPTH) {
        return NULL;
    }
    diver *d = PZ_NEW_ZEROED(arena, diver, 1);
    if (d) {
        d->ctx = ctx;
        d->arena = pz_arena_open(ctx->budget);
        d->random = (pz_random){(uint64_t)variant};
        d->order = order;
    }
    return d;
}

static void close_diver(void *self) {
    diver *d = self;
    pz_sublevel_stop(&d->relay.rest);
    pz_arena_close(&d->arena);
}

const engine pz_dive = {.open = open_diver, .run = run, .close = close_diver};
