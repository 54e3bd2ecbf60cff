/* What Sokoban's layered searches (search/layered/layered_search.h) have in common: their starts,
 * reaching a state's children, and tracing a solution. Each engine supplies its steps and bounds.
 *
 * On a symmetric level, one state stands for all the images of a position (symmetry.h). A path's
 * note is the symmetry of the child that its parent led to. */
#ifndef PZ_SOKOBAN_TWO_SIDED_H
#define PZ_SOKOBAN_TWO_SIDED_H

#include "search/layered/layered_search.h"
#include "sokoban/engines/two_sided/children.h"

/* The rank of a position that is dead. */
enum { NO_RANK = INT32_MAX };

/* One thread's part of a search. An engine's own struct starts with it. */
typedef struct {
    layer_worker worker;
    solve_context *ctx;
    const board *board;
    bool pushes_first;
    child_list children;

    /* The state that is being expanded. */
    uint32_t parent;
    counts parent_cost;
} two_sided;

typedef struct {
    bool breaks_ties;
    int cost_step; /* the first counts of any two solutions differ by a multiple of this */
    bool (*expand)(layer_worker *w, uint32_t id);
    /* Finds the player's cells in the states that a side starts from. `p` has their boxes. */
    void (*find_starts)(const search_direction *sd, position *p, uint64_t *cells);
    /* The rank of one of those states, or NO_RANK. */
    int (*rank_of_start)(two_sided *s, int side, const position *p);
    /* Gives the listed children their keys and hashes. */
    void (*make_keys)(child_list *list, position *parent);
} two_sided_hooks;

/* Sets up all but the worker. False if there is no memory. */
bool pz_two_sided_open(two_sided *s, solve_context *ctx, pz_arena *arena);

/* Makes `s` the first worker of a new search, and adds the starts. If the budget stops that, it
 * closes the search and returns false. */
bool pz_two_sided_start(two_sided *s, pz_arena *arena, const two_sided_hooks *hooks);

/* Whether the push that led to the parent, whose position is `p`, has closed a dead corral. Never
 * on the backward side. `p` needs its region. */
bool pz_is_parent_corralled(two_sided *s, const position *p);

/* The `close` function of an engine. */
void pz_two_sided_close(void *self);

static inline const search_direction *direction_of_side(const two_sided *s, int side) {
    return side == FORWARD ? &s->ctx->prepared->forward : &s->ctx->prepared->backward;
}

/* Makes a state the parent, and sets `p` to its position, without the region. */
static inline void take_parent(two_sided *s, uint32_t id, position *p) {
    s->parent = id;
    s->parent_cost = path_to(&s->worker, id, s->worker.side).cost;
    unpack_key(&s->ctx->prepared->forward, state_key(&s->worker.states, id), p);
}

/* Call this once it is certain that the parent is to be expanded. */
static inline void begin_expansion(two_sided *s) {
    s->ctx->budget->progress.expanded++;
    set_parent(&s->children, state_key(&s->worker.states, s->parent));
}

static inline counts cost_of_child(const two_sided *s, const child *c) {
    counts cost = s->parent_cost;
    if (s->pushes_first) {
        return (counts){cost.first + 1, cost.second + c->moves};
    }
    return (counts){cost.first + c->moves, s->worker.breaks_ties ? cost.second + 1 : 0};
}

/* The path to a listed child that has its key. */
static inline arrival look_up(const two_sided *s, int index, counts cost) {
    const child *c = &s->children.items[index];
    const uint64_t *key = child_key(&s->children, index);
    return (arrival){key, c->hash, state_find(&s->worker.states, key, c->hash),
                     .path = {.parent = s->parent, .cost = cost, .note = c->stored}};
}

/* Reaches the listed children, which have their ranks and keys. False if there is no room. */
static inline bool reach_children(two_sided *s) {
    for (int i = 0; i < s->children.count; i++) {
        const child *c = &s->children.items[i];
        arrival a = look_up(s, i, cost_of_child(s, c));
        if (!is_no_better(&s->worker, &a) && !layer_reach(&s->worker, &a, c->rank)) {
            return false;
        }
    }
    return true;
}

#endif
