/* What the engines of one many-box solve share on one thread: the level's tables, scratch memory,
 * the best solution and the lower bounds. solve.c makes the first context, and each lent thread
 * gets another (portfolio/threads.c). This header also defines what an engine is. */
#ifndef PZ_SOKOBAN_SOLVE_CONTEXT_H
#define PZ_SOKOBAN_SOLVE_CONTEXT_H

#include "core/budget_internal.h"
#include "sokoban/board/box_paths.h"
#include "sokoban/board/position_set.h"
#include "sokoban/deadlocks/corral_deadlock.h"
#include "sokoban/deadlocks/pi_corral.h"
#include "sokoban/level/walk_finder.h"

/* The parts of the solver. Tests switch them off, to compare each with a search without it. */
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
    USE_BEST_FIRST = 1 << 12,
    USE_EXACT_SEARCH = 1 << 13,
    USE_SYMMETRY = 1 << 14,
    /* Without it, the expensive engines and the threads start at once. */
    USE_DELAYED_START = 1 << 15,
    USE_EVERYTHING = (1 << 16) - 1
};

/* As a cost, it means that no solution is known. As a bound, it means that there is none. */
enum { NO_SOLUTION = INT32_MAX };

/* A solution's two counts: the one that the objective minimises, and the other one. */
typedef struct {
    int first, second;
} counts;

typedef struct {
    pz_arena *arena;
    pz_budget *budget;
    pz_objective objective;
    unsigned parts;     /* USE_* flags */
    int64_t work_limit; /* the engines get no more slices once pz_work_done reaches it */
    const prepared_level *prepared;
    walk_finder *walks;
    box_paths paths;
    corral_detector corrals;
    const uint8_t *hotspots[2];     /* forward and backward, once they are needed */
    position_writer reached;        /* where the two directions meet: see meeting.h */
    struct search_history *history; /* NULL until it is needed: see best_first/history.h */

    push_list best;
    const char *lurd;  /* the same solution, in the budget's `kept` arena */
    counts cost;       /* of that solution */
    counts bound;      /* proven; the second is among the solutions that are least in the first */
    int fewest_pushes; /* of any solution so far */
} solve_context;

/* Completes a context whose members up to `walks` are set. False if there is no memory. */
bool pz_context_open(solve_context *ctx);

/* Sets `boxes` to those whose moves a search that counts only pushes needs to try. */
static inline void choose_boxes(const solve_context *ctx, const search_direction *sd,
                                const position *p, bool all_boxes, uint64_t *boxes) {
    if (!sd->pulls && ctx->parts & USE_PI_CORRALS) {
        pz_boxes_to_try(sd, p, all_boxes, boxes);
    } else {
        set_copy(sd->board, boxes, p->boxes);
    }
}

/* Whether the push of a box to `moved` has closed a corral that is proven dead. */
static inline bool is_corral_deadlock(solve_context *ctx, const search_direction *sd,
                                      const position *p, int moved) {
    return !sd->pulls && ctx->parts & USE_CORRAL_SEARCH &&
           pz_has_corral_deadlock(&ctx->corrals, p, moved);
}

/* The push of the box on a cell of the board. */
static inline push push_at(const board *b, int cell, int direction) {
    return (push){frame_index(&b->level->frame, pz_board_pos(b, cell)), direction};
}

/* Whether the objective asks for a proof of the second count too. */
static inline bool has_tie_break(pz_objective objective) {
    return objective == PZ_OBJECTIVE_MOVES_THEN_PUSHES ||
           objective == PZ_OBJECTIVE_PUSHES_THEN_MOVES;
}

static inline counts counts_for(pz_objective objective, int moves, int pushes) {
    return pz_objective_counts_pushes(objective) ? (counts){pushes, moves}
                                                 : (counts){moves, pushes};
}

static inline bool is_less(counts one, counts other) {
    return one.first < other.first || (one.first == other.first && one.second < other.second);
}

static inline bool has_solution(const solve_context *ctx) {
    return ctx->cost.first != NO_SOLUTION;
}

/* Whether the solve has all that its objective asks for, or has proven that there is no solution.
 */
static inline bool is_decided(const solve_context *ctx) {
    if (ctx->bound.first < ctx->cost.first) {
        return ctx->objective == PZ_OBJECTIVE_ANY && has_solution(ctx);
    }
    return !has_tie_break(ctx->objective) || !has_solution(ctx) ||
           ctx->bound.second >= ctx->cost.second;
}

/* Records a proof that every solution has a first count of at least `bound`, or else is no better
 * than the best one. */
static inline void raise_bound(solve_context *ctx, int bound) {
    ctx->bound.first = max_int(ctx->bound.first, min_int(bound, ctx->cost.first));
    if (ctx->bound.first != NO_SOLUTION) {
        pz_report_bound(ctx->budget, ctx->bound.first);
    }
}

/* The same for the second count. Call it only once the first count is proven. */
static inline void raise_second_bound(solve_context *ctx, int bound) {
    ctx->bound.second = max_int(ctx->bound.second, min_int(bound, ctx->cost.second));
}

/* Records a proof that every solution has at least `bound` pushes, or else `fewest_pushes`. A push
 * is a move, so this bounds both counts. */
static inline void raise_push_bound(solve_context *ctx, int bound) {
    bound = min_int(bound, ctx->fewest_pushes);
    raise_bound(ctx, bound);
    ctx->bound.second = max_int(ctx->bound.second, bound);
}

/* Keeps a solution if it is the best so far, and releases it if not. The list must be in the
 * context's arena, and is left empty. False if the budget stops the work. */
bool pz_offer_pushes(solve_context *ctx, push_list *pushes);

/* Makes this solution the best. The context takes over the list and the text. */
void pz_replace_best(solve_context *ctx, push_list pushes, const char *lurd, counts cost);

/* An engine has ended when it has done all that it can, or the budget has stopped it. */
typedef enum { SLICE_USED, ENGINE_ENDED } slice_end;

/* An engine that restarts is opened with the next variant each time. Those of different threads are
 * this far apart. */
enum { VARIANTS_PER_THREAD = 1 << 20 };

/* A search that can be run one slice of work at a time. */
typedef struct {
    /* Returns the state of a new instance, all of it in `arena`; NULL if it has ended already. */
    void *(*open)(solve_context *ctx, pz_arena *arena, const search_direction *sd, int variant);
    /* Works until pz_work_done reaches `until`, or the solve is decided. */
    slice_end (*run)(void *self, int64_t until);
    /* Optional: frees what `run` has allocated outside the arena. */
    void (*close)(void *self);
} engine;

static inline bool slice_continues(const solve_context *ctx, int64_t until) {
    return pz_work_done(ctx->budget) < until && !is_decided(ctx);
}

#endif
