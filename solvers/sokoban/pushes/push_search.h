/* A* over single pushes or pulls: the part that several engines share.
 *
 * A push is queued on a cheap estimate. Only when it comes up is it played, tested and looked up;
 * then the engine examines the position, and queues its pushes or puts it back to wait. */
#ifndef PZ_SOKOBAN_PUSH_SEARCH_H
#define PZ_SOKOBAN_PUSH_SEARCH_H

#include "sokoban/pushes/push_queue.h"
#include "sokoban/solve_context.h"

typedef struct {
    uint32_t parent;
    int cost : 30;
    bool expanded : 1, dead : 1;
} push_node;

typedef struct push_search push_search;

typedef struct {
    size_t node_size; /* a node starts with a push_node */
    bool proves;      /* the lowest estimate is a lower bound on the level's pushes */

    bool meets;          /* see pz_meet */
    bool checks_corrals; /* which halves its speed, and so pays only where positions are costly */
    /* Optional: what a push adds to the cost, if not 1. It may change the position after it. */
    int (*after_push)(push_search *s, position *p, int box, int direction);
    /* False when the search must retire. */
    bool (*examine)(push_search *s, uint32_t id, position *p);
} push_hooks;

struct push_search {
    const push_hooks *hooks;
    solve_context *ctx;
    const search_direction *search_dir;
    pz_state_table states;
    push_queue open;
};

bool pz_push_search_open(push_search *s, const push_hooks *hooks, solve_context *ctx,
                         pz_arena *arena, const search_direction *sd);

/* An engine's `run`, where its state starts with a push_search. */
slice_end pz_push_search_run(void *self, int64_t until);

static inline push_node *node_of(const push_search *s, uint32_t id) {
    return state_data(&s->states, id);
}

/* Enters a position. `id` is NO_STATE if it is known dead, or was reached as cheaply before. */
bool pz_enter_position(push_search *s, const position *p, uint32_t parent, int cost, uint32_t *id);

/* Enters a position and examines it. It suits pz_each_start. */
bool pz_enter_start(void *self, position *start);

/* Queues a push, or with NO_PUSH the state itself, unless it can't beat the best solution. */
static inline bool queue_push(push_search *s, int estimate, uint32_t state, int box, int direction,
                              int rank) {
    queued_push entry = {state, (unsigned)box & UINT16_MAX, (unsigned)direction & 7,
                         (unsigned)min_int(rank, MAX_RANK) & MAX_RANK};
    return estimate >= s->ctx->fewest_pushes || push_queue_add(&s->open, estimate, entry);
}

#endif
