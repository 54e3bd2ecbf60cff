/* One many-box solve: what its engines share, and what they have found between them. */
#ifndef PZ_SOKOBAN_SOLVE_CONTEXT_H
#define PZ_SOKOBAN_SOLVE_CONTEXT_H

#include "core/budget_internal.h"
#include "sokoban/box_paths.h"
#include "sokoban/corral_deadlock.h"
#include "sokoban/pi_corral.h"
#include "sokoban/walk_finder.h"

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
    USE_CONFLICT_BOUND = 1 << 8,
    USE_GOAL_MACROS = 1 << 9,
    USE_FESS = 1 << 10,
    USE_OPTIMISER = 1 << 11,
    USE_EXACT_SEARCH = 1 << 12,
    USE_DELAYED_START = 1 << 13, /* without it, the costly parts start at once */
    USE_EVERYTHING = (1 << 14) - 1
};

/* As a cost: no solution is known. As a bound: there is none. */
enum { NO_SOLUTION = INT32_MAX };

enum { MAX_ENGINE_INSTANCES = 16 };

/* The positions that an engine has reached, for those of the other way to meet. */
typedef struct {
    const pz_arena *owner; /* NULL in a free slot */
    const search_direction *search_dir;
    const pz_state_table *states;
} meeting_table;

typedef struct {
    pz_arena *arena;
    pz_budget *budget;
    pz_objective objective;
    unsigned parts;
    int64_t work_limit; /* when the engines get no more turns, by pz_work_done */
    prepared_level prepared;
    walk_finder *walks;
    box_paths paths;
    corral_detector corrals;
    const uint8_t *hotspots[2]; /* forward and backward, once they are needed */
    meeting_table meeting_tables[MAX_ENGINE_INSTANCES];

    int lower_bound, cost; /* by the objective */
    push_list best;
    const char *lurd;  /* the same solution, kept by the budget */
    int fewest_pushes; /* of any solution so far */
} solve_context;

static inline const search_direction *reverse_of(const solve_context *ctx,
                                                 const search_direction *sd) {
    return sd->pulls ? &ctx->prepared.forward : &ctx->prepared.backward;
}

/* The boxes whose pushes need trying, where only pushes count. */
static inline void choose_boxes(const solve_context *ctx, const search_direction *sd,
                                const position *p, bool all_boxes, uint64_t *boxes) {
    if (!sd->pulls && ctx->parts & USE_PI_CORRALS) {
        pz_boxes_to_try(sd, p, all_boxes, boxes);
    } else {
        set_copy(sd->board, boxes, p->boxes);
    }
}

static inline bool is_corral_deadlock(solve_context *ctx, const search_direction *sd,
                                      const position *p, int moved) {
    return !sd->pulls && ctx->parts & USE_CORRAL_SEARCH &&
           pz_has_corral_deadlock(&ctx->corrals, p, moved);
}

static inline push push_at(const board *b, int cell, int direction) {
    return (push){frame_index(&b->level->frame, pz_board_pos(b, cell)), direction};
}

static inline bool is_decided(const solve_context *ctx) {
    return ctx->lower_bound >= ctx->cost ||
           (ctx->objective == PZ_OBJECTIVE_ANY && ctx->cost != NO_SOLUTION);
}

static inline void raise_bound(solve_context *ctx, int bound) {
    ctx->lower_bound = max_int(ctx->lower_bound, min_int(bound, ctx->cost));
    if (ctx->lower_bound != NO_SOLUTION) {
        pz_report_bound(ctx->budget, ctx->lower_bound);
    }
}

/* For a search that passes over whatever can't beat `fewest_pushes`. Pushes bound moves too. */
static inline void raise_push_bound(solve_context *ctx, int bound) {
    raise_bound(ctx, min_int(bound, ctx->fewest_pushes));
}

/* How an engine's turn ended. A retired engine has done what it can, or the budget refused it. */
typedef enum { SLICE_USED, ENGINE_ENDED } slice_end;

/* A search that can be run a turn at a time. Its memory is all in the arena it was opened with. */
typedef struct {
    void *(*open)(solve_context *ctx, pz_arena *arena, const search_direction *sd, int variant);
    /* Works until pz_work_done reaches `until`, or the task is settled. */
    slice_end (*run)(void *self, int64_t until);
} engine;

static inline bool slice_continues(const solve_context *ctx, int64_t until) {
    return pz_work_done(ctx->budget) < until && !is_decided(ctx);
}

/* Adds the pushes that lead to a state. The data of each state must start with its parent, or with
 * several, of which `link` picks one. A start has NO_STATE, and a parent differs in one box. The
 * pushes of a backward search come out turned round, as they lead from the state to the goals. */
bool pz_trace_pushes(solve_context *ctx, const search_direction *sd, const pz_state_table *table,
                     uint32_t id, int link, push_list *pushes);

/* Keeps the solution if it is the best so far, and releases it if not. False if the budget stops
 * it. The list must be in the task's arena. */
bool pz_offer_pushes(solve_context *ctx, push_list *pushes);

/* The two together, for a state that ends its way. */
bool pz_offer_state(solve_context *ctx, const search_direction *sd, const pz_state_table *table,
                    uint32_t id);

/* Lets other engines meet these states, until the arena's engine retires. Their players must be
 * settled, and their data as pz_trace_pushes wants it. */
void pz_add_meeting_table(solve_context *ctx, const pz_arena *owner, const search_direction *sd,
                          const pz_state_table *states);
void pz_remove_meeting_table(solve_context *ctx, const pz_arena *owner);

/* If an engine of the other way has reached the state too, offers the solution and returns true. */
bool pz_meet(solve_context *ctx, const search_direction *sd, const pz_state_table *table,
             uint32_t id);

#endif
