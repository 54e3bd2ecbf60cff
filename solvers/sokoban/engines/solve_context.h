/* What the engines of one many-box solve share on one thread: the level's tables, scratch memory,
 * the best solution and the lower bounds. This header also defines what an engine is. */
#ifndef PZ_SOKOBAN_SOLVE_CONTEXT_H
#define PZ_SOKOBAN_SOLVE_CONTEXT_H

#include "search/portfolio.h"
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
    USE_POTENTIAL_SEARCH = 1 << 15,
    USE_PUSH_MEETING = 1 << 16,
    USE_SPLITTING = 1 << 17,
    USE_DIVE = 1 << 18,
    USE_PARKING = 1 << 19,
    /* Without it, the expensive engines and the threads start at once. */
    USE_DELAYED_START = 1 << 20,
    USE_EVERYTHING = (1 << 21) - 1,
    USE_EXACT_ONLY = USE_EVERYTHING & ~(USE_GREEDY | USE_CONFLICT_BOUND | USE_GOAL_MACROS |
                                        USE_FESS | USE_OPTIMISER | USE_BEST_FIRST | USE_SYMMETRY |
                                        USE_SPLITTING | USE_DIVE | USE_PARKING)
};

typedef struct {
    pz_arena *arena;
    pz_budget *budget;
    pz_objective objective;
    unsigned parts; /* USE_* flags */
    int seed;       /* varies the random searches; 0 for a whole level */
    const prepared_level *prepared;
    walk_finder *walks;
    box_paths paths;
    corral_detector corrals;
    const uint8_t *hotspots[2];     /* forward and backward, once they are needed */
    position_writer reached;        /* where the two directions meet: see meeting.h */
    struct search_history *history; /* NULL until it is needed: see best_first/history.h */

    /* Its moves are LURD, in the budget's `kept` arena. Its cost is the count that the objective
     * minimises, and its second count is the other one. */
    pz_incumbent best;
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

/* The pushes of the best solution, or NO_SOLUTION. */
static inline int best_pushes(const solve_context *ctx) {
    return pz_objective_counts_pushes(ctx->objective) ? ctx->best.cost : ctx->best.second_count;
}

static inline bool has_solution(const solve_context *ctx) {
    return ctx->best.cost != NO_SOLUTION;
}

/* pz_offer_bound for the second count. Call it only once the first count is proven. */
static inline void raise_second_bound(solve_context *ctx, int bound) {
    ctx->best.second_bound =
        max_int(ctx->best.second_bound, min_int(bound, ctx->best.second_count));
}

/* Records a proof that every solution has at least `bound` pushes, or else `best_pushes`. A push
 * is a move, so this bounds both counts. */
static inline void raise_push_bound(solve_context *ctx, int bound) {
    bound = min_int(bound, best_pushes(ctx));
    pz_offer_bound(&ctx->best, bound);
    ctx->best.second_bound = max_int(ctx->best.second_bound, bound);
}

/* Keeps a solution if it is the best so far. It releases the list, which must be in the context's
 * arena, and leaves it empty. False if the budget stops the work. */
bool pz_offer_pushes(solve_context *ctx, push_list *pushes);

/* The functions of a pz_engine, with `open` given one direction of the level. */
typedef struct {
    void *(*open)(solve_context *ctx, pz_arena *arena, const search_direction *sd, int variant);
    slice_end (*run)(void *self, int64_t until);
    void (*close)(void *self);
    void *(*join)(solve_context *ctx, pz_arena *arena, const void *first);
    slice_end (*prepare)(void *self);
    /* Optional: about the work of `open` and `prepare`, where that is great. The engine starts
     * later by as much. */
    int64_t (*opening_work)(const search_direction *sd);
} engine;

static inline bool slice_continues(const solve_context *ctx, int64_t until) {
    return pz_work_done(ctx->budget) < until && !pz_is_decided(&ctx->best);
}

#endif
