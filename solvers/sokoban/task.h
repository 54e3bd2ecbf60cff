/* One many-box solve: what its engines share, and what they have found between them. */
#ifndef PZ_SOKOBAN_TASK_H
#define PZ_SOKOBAN_TASK_H

#include "core/budget_internal.h"
#include "sokoban/box_paths.h"
#include "sokoban/corral.h"
#include "sokoban/corral_search.h"
#include "sokoban/walker.h"

/* The parts of the solver. Tests switch them off, to hold each against a search without it. */
enum {
    USE_FORWARD = 1 << 0,
    USE_BACKWARD = 1 << 1,
    USE_FREEZE = 1 << 2,
    USE_FIXED_BOXES = 1 << 3,
    USE_PI_CORRALS = 1 << 4,
    USE_CORRAL_SEARCH = 1 << 5,
    USE_GREEDY = 1 << 6,
    USE_WALK_BOUND = 1 << 7,
    USE_TANGLE_BOUND = 1 << 8,
    USE_DELIVERIES = 1 << 9,
    USE_FEATURES = 1 << 10,
    USE_OPTIMISER = 1 << 11,
    USE_EXACT_SEARCH = 1 << 12,
    USE_SHORT_TRIAL = 1 << 13, /* without it, the costly parts start at once */
    USE_EVERYTHING = (1 << 14) - 1
};

/* As a cost: no solution is known. As a bound: there is none. */
enum { NO_SOLUTION = INT32_MAX };

enum { MAX_ROLES = 16 };

/* The positions that an engine has reached, for those of the other way to meet. */
typedef struct {
    const pz_arena *owner; /* NULL in a free slot */
    const way *way;
    const pz_state_table *states;
} shown_states;

typedef struct {
    pz_arena *arena;
    pz_budget *budget;
    pz_objective objective;
    unsigned parts;
    int64_t last_work; /* when the engines get no more turns, by pz_work_done */
    ways ways;
    walker *walker;
    box_paths paths;
    corral_search corrals;
    const uint8_t *hotspots[2]; /* forward and backward, once they are needed */
    shown_states shown[MAX_ROLES];

    int lower_bound, cost; /* by the objective */
    push_list best;
    const char *lurd;  /* the same solution, kept by the budget */
    int fewest_pushes; /* of any solution so far */
} task;

static inline const way *other_way(const task *t, const way *w) {
    return w->pulls ? &t->ways.forward : &t->ways.backward;
}

/* The boxes whose pushes need trying, where only pushes count. */
static inline void choose_boxes(const task *t, const way *w, const position *p, bool all_boxes,
                                uint64_t *boxes) {
    if (!w->pulls && t->parts & USE_PI_CORRALS) {
        pz_boxes_to_try(w, p, all_boxes, boxes);
    } else {
        SET_EACH(w->board, boxes, p->boxes[tile])
    }
}

static inline bool is_corral_dead(task *t, const way *w, const position *p, int moved) {
    return !w->pulls && t->parts & USE_CORRAL_SEARCH && pz_has_dead_corral(&t->corrals, p, moved);
}

static inline push push_at(const board *b, int cell, int direction) {
    return (push){frame_index(&b->level->frame, pz_board_pos(b, cell)), direction};
}

static inline bool is_settled(const task *t) {
    return t->lower_bound >= t->cost ||
           (t->objective == PZ_OBJECTIVE_ANY && t->cost != NO_SOLUTION);
}

static inline void raise_bound(task *t, int bound) {
    t->lower_bound = max_int(t->lower_bound, min_int(bound, t->cost));
    if (t->lower_bound != NO_SOLUTION) {
        pz_report_bound(t->budget, t->lower_bound);
    }
}

/* For a search that passes over whatever can't beat `fewest_pushes`. Pushes bound moves too. */
static inline void raise_push_bound(task *t, int bound) {
    raise_bound(t, min_int(bound, t->fewest_pushes));
}

/* How an engine's turn ended. A retired engine has done what it can, or the budget refused it. */
typedef enum { TURN_OVER, RETIRED } turn_end;

/* A search that can be run a turn at a time. Its memory is all in the arena it was opened with. */
typedef struct {
    void *(*open)(task *t, pz_arena *arena, const way *w, int variant);
    /* Works until pz_work_done reaches `until`, or the task is settled. */
    turn_end (*run)(void *self, int64_t until);
} engine;

static inline bool turn_goes_on(const task *t, int64_t until) {
    return pz_work_done(t->budget) < until && !is_settled(t);
}

/* Adds the pushes that lead to a state. The data of each state must start with its parent, or with
 * several, of which `link` picks one. A start has NO_STATE, and a parent differs in one box. The
 * pushes of a backward search come out turned round, as they lead from the state to the goals. */
bool pz_trace_pushes(task *t, const way *w, const pz_state_table *table, uint32_t id, int link,
                     push_list *pushes);

/* Keeps the solution if it is the best so far, and releases it if not. False if the budget stops
 * it. The list must be in the task's arena. */
bool pz_offer_pushes(task *t, push_list *pushes);

/* The two together, for a state that ends its way. */
bool pz_offer_state(task *t, const way *w, const pz_state_table *table, uint32_t id);

/* Lets other engines meet these states, until the arena's engine retires. Their players must be
 * settled, and their data as pz_trace_pushes wants it. */
void pz_show_states(task *t, const pz_arena *owner, const way *w, const pz_state_table *states);
void pz_hide_states(task *t, const pz_arena *owner);

/* If an engine of the other way has reached the state too, offers the solution and returns true. */
bool pz_meet(task *t, const way *w, const pz_state_table *table, uint32_t id);

#endif
