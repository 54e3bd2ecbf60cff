/* Iterative-deepening A* (Korf, 1985), for a puzzle that follows puzzle_interface.h.
 *
 * Each iteration is a depth-first search that cuts off a path once its cost plus the bound on the
 * rest exceeds a threshold. An iteration that reaches no goal proves that every solution costs at
 * least the lowest total that it cut off, which is the next threshold. So the first solution found
 * is a cheapest one.
 *
 * It keeps only the current path, on an explicit stack, so it can pause and go on later. */
#ifndef PZ_SEARCH_IDA_STAR_H
#define PZ_SEARCH_IDA_STAR_H

#include <string.h>

#include "search/puzzle_interface.h"

/* For a position on the current path. The path goes on by moves[untried]. */
typedef struct {
    int cost; /* from the start */
    int untried;
    uint8_t moves[SEARCH_MAX_MOVES];
} ida_frame;

typedef struct {
    const search_puzzle *puzzle;
    const search_state *start;
    pz_incumbent *best;
    pz_arena *arena;
    ida_frame *stack;
    search_state *states; /* one for each frame */
    int depth;            /* of the top frame; -1 between iterations */
    int threshold, next_threshold;
    uint64_t generated; /* positions made, for benchmarks */
} ida_search;

/* A search that has not begun. It keeps `start`, and begins at the bound that `best` then has. */
static inline ida_search ida_open(pz_arena *arena, const search_puzzle *puzzle,
                                  const search_state *start, pz_incumbent *best) {
    pz_offer_bound(best, bound_to_goal(puzzle, start));
    return (ida_search){
        .puzzle = puzzle, .start = start, .best = best, .arena = arena, .depth = -1};
}

static inline bool ida_begin_iteration(ida_search *search) {
    search->threshold = search->best->lower_bound;
    search->next_threshold = NO_SOLUTION;
    size_t frames = (size_t)search->threshold + 2; /* since a move costs at least 1 */
    pz_release(search->arena, search->stack);
    pz_release(search->arena, search->states);
    ida_frame *stack = search->stack = PZ_NEW(search->arena, ida_frame, frames);
    search->states = new_states(search->arena, search->puzzle, frames);
    if (!stack || !search->states) {
        return false;
    }
    memcpy(search->states, search->start, state_size(search->puzzle));
    stack[0].cost = 0;
    stack[0].untried = list_moves(search->puzzle, search->start, stack[0].moves);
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
        path[i] = search->stack[i].moves[search->stack[i].untried];
    }
    return pz_offer_solution(search->best, path, (size_t)length, search->stack[length].cost);
}

/* Goes on with the iteration until it ends or has made `most` positions. Returns whether it
 * reached the goal, which is then in the frame above the top one. */
static inline bool ida_descend(ida_search *search, uint64_t most) {
    const search_puzzle *puzzle = search->puzzle;
    const int threshold = search->threshold;
    int next_threshold = search->next_threshold;
    ida_frame *const stack = search->stack;
    ida_frame *top = stack + search->depth;
    search_state *state = state_at(puzzle, search->states, (size_t)search->depth);
    uint64_t generated = 0;
    uint64_t expanded = 0;
    bool at_goal = false;
    while (generated < most && !at_goal && (top->untried > 0 || top > stack)) {
        if (top->untried == 0) {
            top--;
            state = (void *)((char *)state - state_size(puzzle));
            continue;
        }
        search_state *next = state_at(puzzle, state, 1);
        int move = top->moves[--top->untried];
        int cost = top[1].cost = top->cost + move_cost(puzzle, state, move);
        make_move(puzzle, state, move, next);
        generated++;
        int total = cost + bound_to_goal(puzzle, next);
        if (total > threshold) {
            next_threshold = total < next_threshold ? total : next_threshold;
        } else if (total == cost && is_goal(puzzle, next)) {
            at_goal = true;
        } else {
            top++;
            top->untried =
                list_onward_moves(puzzle, next, inverse_move(puzzle, state, move), top->moves);
            state = next;
            expanded++;
        }
    }
    search->depth = at_goal || generated == most ? (int)(top - stack) : -1;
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
    if (is_goal(search->puzzle, search->start)) {
        return pz_offer_solution(search->best, NULL, 0, 0);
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
