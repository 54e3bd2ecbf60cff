/* The A* loop over single pushes or pulls that push_optimal.c, conflict_bound.c, goal_macros.c and
 * best_first.c share. Each of those engines supplies its own hooks.
 *
 * Children are generated lazily. A push is queued with a cheap estimate, and is played, tested
 * for deadlocks and looked up only when it reaches the front of the queue. The engine's
 * `examine` hook then either queues the new position's pushes, or queues the position again with
 * a higher estimate. */
#ifndef PZ_SOKOBAN_PUSH_SEARCH_H
#define PZ_SOKOBAN_PUSH_SEARCH_H

#include "sokoban/engines/meeting.h"
#include "sokoban/engines/pushes/push_queue.h"

typedef struct {
    uint32_t parent;
    int cost : 30;
    bool expanded : 1, dead : 1;
} push_node;

typedef struct push_search push_search;

typedef struct {
    size_t node_size; /* the engine's node starts with a push_node; `examine` sets the rest */
    bool proves;      /* the lowest open estimate is a lower bound on the level's pushes */

    bool meets;          /* under PZ_OBJECTIVE_ANY, it records its positions with pz_meet */
    bool checks_corrals; /* this halves the speed, so it pays only where positions are costly */
    bool never_reopens;  /* pushes cost nothing, so the first path to a position is kept */
    /* Optional: returns the cost of a push, which is otherwise 1. It may change the position. */
    int (*after_push)(push_search *s, position *p, int box, int direction);
    /* Handles a position that has been entered. False when the engine must end. */
    bool (*examine)(push_search *s, uint32_t id, position *p);
} push_hooks;

struct push_search {
    const push_hooks *hooks;
    solve_context *ctx;
    const search_direction *search_dir;
    pz_state_table states;
    push_queue open;
    int moved; /* the cell of the box that moved last, in the position being examined; or NO_CELL */
};

/* Sets up an empty search in `arena`. False if there is no memory. */
bool pz_push_search_open(push_search *s, const push_hooks *hooks, solve_context *ctx,
                         pz_arena *arena, const search_direction *sd);

/* The `run` function of an engine whose struct starts with a push_search. */
slice_end pz_push_search_run(void *self, int64_t until);

static inline push_node *node_of(const push_search *s, uint32_t id) {
    return state_data(&s->states, id);
}

/* Adds a position to the table, or lowers its cost. Sets `id` to NO_STATE if the position is
 * known to be dead or was reached as cheaply before. False if the budget stops the work. */
bool pz_enter_position(push_search *s, const position *p, uint32_t parent, int cost, uint32_t *id);
bool pz_enter_key(push_search *s, const uint64_t *key, uint32_t parent, int cost, uint32_t *id);

/* A start_visitor that enters a start position and examines it. */
bool pz_enter_start(void *self, position *start);

/* Queues a push, or with NO_PUSH the state itself, unless it can't beat the best solution. */
static inline bool queue_push(push_search *s, int estimate, uint32_t state, int box, int direction,
                              int rank) {
    queued_push entry = {state, (unsigned)box & UINT16_MAX, (unsigned)direction & 7,
                         (unsigned)min_int(rank, MAX_RANK) & MAX_RANK};
    return estimate >= best_pushes(s->ctx) || push_queue_add(&s->open, estimate, entry);
}

#endif
