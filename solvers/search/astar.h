/* A* (Hart, Nilsson and Raphael, 1968), for a puzzle that follows puzzle_interface.h.
 *
 * It expands positions in order of f: the cost so far plus the bound on the rest. Some position on
 * a cheapest solution is always open, with an f of at most that solution's cost. So the lowest open
 * f is a lower bound, and a goal is reached by a cheapest path when it comes first.
 *
 * If bound_to_goal overestimates, this is weighted A*: it finds a solution sooner, and proves
 * nothing. Give it an incumbent that reports nothing in that case. */
#ifndef PZ_SEARCH_ASTAR_H
#define PZ_SEARCH_ASTAR_H

#include "core/bucket_queue.h"
#include "core/state_table.h"
#include "search/puzzle_interface.h"

/* The puzzle supplies keys as well: `key_words` words that differ from one position to another. */
static inline size_t key_words(const search_puzzle *puzzle);
static inline const uint64_t *key_of(const search_state *state);
static inline void read_key(const search_puzzle *puzzle, const uint64_t *key, search_state *state);

typedef struct {
    int cost, bound;    /* from the start, and to a goal */
    uint32_t parent;    /* NO_STATE at the start */
    uint8_t move, undo; /* from the parent, and back to it */
} astar_node;

typedef struct {
    const search_puzzle *puzzle;
    pz_incumbent *best;
    pz_arena *arena;
    pz_state_table seen;
    pz_bucket_queue open;
    search_state *state; /* the one that is being expanded, followed by a successor */
} astar_search;

/* Opens a position, unless it has been reached as cheaply. False when the budget stops it. */
static inline bool astar_reach(astar_search *search, const search_state *state, astar_node way) {
    uint32_t known = search->seen.count;
    uint32_t id = pz_state_table_enter(&search->seen, key_of(state));
    if (id == NO_STATE) {
        return false;
    }
    astar_node *node = state_data(&search->seen, id);
    if (id != known && node->cost <= way.cost) {
        return true;
    }
    way.bound = id == known ? bound_to_goal(search->puzzle, state) : node->bound;
    *node = way;
    return bucket_queue_push(search->arena, &search->open, (size_t)way.cost + (size_t)way.bound,
                             id);
}

static inline bool astar_expand(astar_search *search, uint32_t id, astar_node node) {
    const search_puzzle *puzzle = search->puzzle;
    const search_state *state = search->state;
    search_state *next = state_at(puzzle, search->state, 1);
    uint8_t moves[SEARCH_MAX_MOVES];
    int count = list_onward_moves(puzzle, state, node.undo, moves);
    for (int i = 0; i < count; i++) {
        make_move(puzzle, state, moves[i], next);
        astar_node way = {node.cost + move_cost(puzzle, state, moves[i]), 0, id, moves[i],
                          (uint8_t)inverse_move(puzzle, state, moves[i])};
        if (!astar_reach(search, next, way)) {
            return false;
        }
    }
    search->arena->budget->progress.expanded++;
    return pz_spend(search->arena->budget, (size_t)count * (steps_per_move(puzzle) + 16));
}

/* Offers the path to a goal. It adds up the cost anew: weighted A* may have shortened the path. */
static inline bool astar_offer_path(astar_search *search, astar_node node) {
    pz_move_list path = {0};
    int cost = 0;
    for (; node.parent != NO_STATE; node = *(astar_node *)state_data(&search->seen, node.parent)) {
        if (!PZ_APPEND(search->arena, &path, node.move)) {
            return false;
        }
        read_key(search->puzzle, state_key(&search->seen, node.parent), search->state);
        cost += move_cost(search->puzzle, search->state, node.move);
    }
    pz_reverse(path.items, path.count, sizeof *path.items);
    return pz_offer_solution(search->best, path.items, path.count, cost);
}

/* Sets up a search, with its tables in `arena`. Returns false if the memory is refused. */
static inline bool astar_open(astar_search *search, pz_arena *arena, const search_puzzle *puzzle,
                              const search_state *start, pz_incumbent *best) {
    *search = (astar_search){.puzzle = puzzle, .best = best, .arena = arena};
    search->state = new_states(arena, puzzle, 2);
    return search->state &&
           pz_state_table_init(&search->seen, arena, key_words(puzzle), sizeof(astar_node)) &&
           astar_reach(search, start, (astar_node){.parent = NO_STATE, .undo = NO_MOVE});
}

/* Searches until `best` is proven, or pz_work_done reaches `pause_at`. Returns false if the budget
 * stops it; it can't go on after that. */
static inline bool astar_run(astar_search *search, int64_t pause_at) {
    while (search->open.count > 0) {
        if (pz_is_proven(search->best) || pz_work_done(search->arena->budget) >= pause_at) {
            return true;
        }
        uint32_t id = bucket_queue_pop(search->arena, &search->open);
        astar_node node = *(const astar_node *)state_data(&search->seen, id);
        if (node.cost + node.bound != (int)search->open.lowest) {
            continue; /* it was queued again, by a cheaper path */
        }
        pz_offer_bound(search->best, node.cost + node.bound);
        read_key(search->puzzle, state_key(&search->seen, id), search->state);
        if (node.bound == 0 && is_goal(search->puzzle, search->state)) {
            return astar_offer_path(search, node);
        }
        if (!astar_expand(search, id, node)) {
            return false;
        }
    }
    pz_offer_bound(search->best, NO_SOLUTION);
    return true;
}

#endif
