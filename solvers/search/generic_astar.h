/* A* (Hart, Nilsson and Raphael, 1968), for a puzzle that follows key_interface.h.
 *
 * It expands positions in order of f: the moves so far plus the bound on those left. Some position
 * on a shortest solution is always open, with an f of at most that solution's length. So the lowest
 * open f is a lower bound, and the goal is reached by a shortest path when it comes first.
 *
 * If bound_to_goal overestimates, this is weighted A*: it finds a solution sooner, and proves
 * nothing. Give it an incumbent that reports nothing in that case. */
#ifndef PZ_SEARCH_GENERIC_ASTAR_H
#define PZ_SEARCH_GENERIC_ASTAR_H

#include "core/bucket_queue.h"
#include "search/key_interface.h"

/* The puzzle supplies this as well: the key of a position. */
static inline const uint64_t *key_of(const search_state *state);

typedef struct {
    uint16_t depth; /* moves from the start */
    uint16_t bound; /* on the moves to the goal */
    uint8_t undo;   /* the move that leads back towards the start */
} astar_node;

typedef struct {
    const search_puzzle *puzzle;
    pz_incumbent *best;
    pz_arena *arena;
    pz_state_table seen;
    pz_bucket_queue open;
} astar_search;

/* Opens a position, unless it has been reached in as few moves. False when the budget stops it. */
static inline bool astar_reach(astar_search *search, const search_state *state, int depth,
                               int undo) {
    uint32_t known = search->seen.count;
    uint32_t id = pz_state_table_enter(&search->seen, key_of(state));
    if (id == NO_STATE) {
        return false;
    }
    astar_node *node = state_data(&search->seen, id);
    if (id == known) {
        node->bound = (uint16_t)bound_to_goal(search->puzzle, state);
    } else if (node->depth <= depth) {
        return true;
    }
    node->depth = (uint16_t)depth;
    node->undo = (uint8_t)undo;
    return bucket_queue_push(search->arena, &search->open, (size_t)depth + node->bound, id);
}

static inline bool astar_expand(astar_search *search, const search_state *state, astar_node node) {
    pz_budget *budget = search->arena->budget;
    uint8_t moves[SEARCH_MAX_MOVES];
    int count = list_onward_moves(search->puzzle, state, node.undo, moves);
    for (int i = 0; i < count; i++) {
        search_state next;
        make_move(search->puzzle, state, moves[i], &next);
        if (!astar_reach(search, &next, node.depth + 1, empty_cell(state))) {
            return false;
        }
    }
    budget->progress.expanded++;
    return pz_spend(budget, (size_t)count * (steps_per_move(search->puzzle) + 16));
}

/* The node of a position that has been reached. */
static inline const astar_node *astar_node_of(const astar_search *search,
                                              const search_state *state) {
    const uint64_t *key = key_of(state);
    return state_data(&search->seen,
                      state_find(&search->seen, key, state_hash(&search->seen, key)));
}

/* Follows the `undo` moves from the goal back to the start, and offers that path. */
static inline bool astar_offer_path(astar_search *search, search_state state) {
    pz_move_list path = {0};
    const astar_node *node = astar_node_of(search, &state);
    while (node->depth > 0) {
        if (!PZ_APPEND(search->arena, &path, (uint8_t)empty_cell(&state))) {
            return false;
        }
        search_state later = state;
        make_move(search->puzzle, &later, node->undo, &state);
        node = astar_node_of(search, &state);
    }
    pz_reverse(path.items, path.count, sizeof *path.items);
    return pz_offer_solution(search->best, path.items, path.count);
}

static inline bool astar_run(astar_search *search) {
    while (search->open.count > 0) {
        uint32_t id = bucket_queue_pop(search->arena, &search->open);
        astar_node node = *(const astar_node *)state_data(&search->seen, id);
        if ((size_t)node.depth + node.bound != search->open.lowest) {
            continue; /* it was queued again, by a shorter path */
        }
        pz_offer_bound(search->best, node.depth + node.bound);
        if (node.depth + node.bound >= search->best->cost) {
            return true;
        }
        search_state state;
        read_key(search->puzzle, state_key(&search->seen, id), &state);
        if (node.bound == 0) {
            return astar_offer_path(search, state);
        }
        if (!astar_expand(search, &state, node)) {
            return false;
        }
    }
    pz_offer_bound(search->best, NO_SOLUTION);
    return true;
}

/* Searches from `start` until `best` is proven. Returns false if the budget stops it first. */
static inline bool astar_solve(const search_puzzle *puzzle, const search_state *start,
                               pz_incumbent *best) {
    pz_arena arena = pz_arena_open(best->arena->budget);
    astar_search search = {.puzzle = puzzle, .best = best, .arena = &arena};
    bool finished = false;
    if (pz_state_table_init(&search.seen, &arena, key_words(puzzle), sizeof(astar_node))) {
        finished = astar_reach(&search, start, 0, empty_cell(start)) && astar_run(&search);
    }
    pz_arena_close(&arena);
    return finished;
}

#endif
