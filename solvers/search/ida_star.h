/* Iterative-deepening A* (Korf, 1985), for a puzzle that follows puzzle_interface.h.
 *
 * Each iteration is a depth-first search that cuts off a path once its moves plus the bound on
 * those left exceed a threshold. An iteration that does not reach the goal proves that every
 * solution is at least as long as the lowest total that it cut off, which is the next threshold.
 * So the first solution found is a shortest one.
 *
 * It keeps only the current path, on an explicit stack, so it can pause and go on later. */
#ifndef PZ_SEARCH_IDA_STAR_H
#define PZ_SEARCH_IDA_STAR_H

#include "search/puzzle_interface.h"

/* A position on the current path, and the moves from it that are still to be tried. */
typedef struct {
    search_state state;
    int untried;
    uint8_t moves[SEARCH_MAX_MOVES];
} ida_frame;

typedef struct {
    const search_puzzle *puzzle;
    search_state start;
    pz_incumbent *best;
    pz_arena *arena;
    ida_frame *stack;
    int depth; /* of the top frame; -1 between iterations */
    int threshold, next_threshold;
    uint64_t generated; /* positions made, for benchmarks */
} ida_search;

/* A search that has not begun. Its first threshold is the bound that `best` then has. */
static inline ida_search ida_open(pz_arena *arena, const search_puzzle *puzzle,
                                  const search_state *start, pz_incumbent *best) {
    pz_offer_bound(best, bound_to_goal(puzzle, start));
    return (ida_search){
        .puzzle = puzzle, .start = *start, .best = best, .arena = arena, .depth = -1};
}

static inline bool ida_begin_iteration(ida_search *search) {
    search->threshold = search->best->lower_bound;
    search->next_threshold = NO_SOLUTION;
    ida_frame *stack =
        pz_resize(search->arena, search->stack, (size_t)search->threshold + 2, sizeof *stack);
    if (!stack) {
        return false;
    }
    stack[0].state = search->start;
    stack[0].untried = list_moves(search->puzzle, &search->start, stack[0].moves);
    search->stack = stack;
    search->depth = 0;
    search->arena->budget->progress.expanded++;
    return true;
}

/* Offers the path to the position in frame `length`, which is the goal. */
static inline bool ida_offer_path(const ida_search *search, int length) {
    uint8_t *path = PZ_NEW(search->arena, uint8_t, (size_t)length);
    if (!path) {
        return false;
    }
    for (int i = 0; i < length; i++) {
        path[i] = (uint8_t)empty_cell(&search->stack[i + 1].state);
    }
    return pz_offer_solution(search->best, path, (size_t)length);
}

/* Goes on with the iteration until it ends or has made `most` positions. Returns whether it
 * reached the goal, which is then in the frame above the top one. */
static inline bool ida_descend(ida_search *search, uint64_t most) {
    const search_puzzle *puzzle = search->puzzle;
    const int threshold = search->threshold;
    int next_threshold = search->next_threshold;
    int depth = search->depth;
    uint64_t generated = 0;
    uint64_t expanded = 0;
    bool at_goal = false;
    while (depth >= 0 && generated < most && !at_goal) {
        ida_frame *top = &search->stack[depth];
        if (top->untried == 0) {
            depth--;
            continue;
        }
        ida_frame *next = top + 1;
        make_move(puzzle, &top->state, top->moves[--top->untried], &next->state);
        generated++;
        int bound = bound_to_goal(puzzle, &next->state);
        int total = depth + 1 + bound;
        if (total > threshold) {
            next_threshold = total < next_threshold ? total : next_threshold;
        } else if (bound == 0) {
            at_goal = true;
        } else {
            next->untried =
                list_onward_moves(puzzle, &next->state, empty_cell(&top->state), next->moves);
            expanded++;
            depth++;
        }
    }
    search->depth = depth;
    search->next_threshold = next_threshold;
    search->generated += generated;
    search->arena->budget->progress.expanded += expanded;
    pz_count_steps(search->arena->budget, generated * steps_per_move(puzzle));
    return at_goal;
}

/* Searches until `best` is proven, or pz_work_done reaches `pause_at`. Returns false if the budget
 * stops it. */
static inline bool ida_run(ida_search *search, int64_t pause_at) {
    enum { POSITIONS_BETWEEN_CHECKS = 1024 };
    pz_budget *budget = search->arena->budget;
    if (bound_to_goal(search->puzzle, &search->start) == 0) {
        return pz_offer_solution(search->best, NULL, 0);
    }
    while (!pz_is_proven(search->best) && pz_work_done(budget) < pause_at) {
        if (!pz_spend(budget, 1) || (search->depth < 0 && !ida_begin_iteration(search))) {
            return false;
        }
        if (ida_descend(search, POSITIONS_BETWEEN_CHECKS)) {
            return ida_offer_path(search, search->depth + 1);
        }
        if (search->depth < 0) {
            pz_offer_bound(search->best, search->next_threshold);
        }
    }
    return true;
}

#endif
