/* A heuristic search from both ends, for a puzzle that follows key_interface.h. It is BAE*
 * (Sadhukhan, 2012), which Sewell and Jacobson (2021) found again as DIBBS.
 *
 * One side searches from the start and the other from the goal. Each expands positions in order of
 *
 *     priority = 2 * (moves from its own end) + (bound to the far end) - (bound to its own end)
 *
 * which is A*'s f plus the amount by which the bound is already known to fall short.
 *
 * The proof needs consistent bounds: one move changes each by at most 1. Until a shortest solution
 * has been found, it passes through an open position of each side. The moves between those two are
 * at least the difference in either bound. Adding the two inequalities shows that twice the
 * solution's length is at least the sum of the two priorities. So half the sum of the two sides'
 * lowest priorities is a lower bound, and the search ends when that reaches the best solution. */
#ifndef PZ_SEARCH_BIDIRECTIONAL_H
#define PZ_SEARCH_BIDIRECTIONAL_H

#include "core/bucket_queue.h"
#include "search/key_interface.h"

enum { FROM_START, FROM_GOAL, SIDES };

/* Sets bounds[FROM_START] to bound_to_goal, and bounds[FROM_GOAL] to a like bound on the moves to
 * the start. Both must be consistent. */
static inline void bounds_to_far_ends(const search_puzzle *puzzle, const search_state *state,
                                      int bounds[SIDES]);

enum { NOT_REACHED = UINT16_MAX };

typedef struct {
    uint16_t depth[SIDES]; /* moves from each side's end, or NOT_REACHED */
    int16_t balance;       /* the bound to the goal minus the bound to the start */
    uint8_t undo[SIDES];   /* the move that leads back towards each side's end */
} bidirectional_node;

typedef struct {
    const search_puzzle *puzzle;
    pz_incumbent *best;
    pz_arena *arena;
    pz_state_table seen; /* by either side */
    pz_bucket_queue open[SIDES];
    int side; /* the one that is being expanded */
} bidirectional_search;

static inline size_t bidirectional_priority(const bidirectional_node *node, int side) {
    return (size_t)(2 * node->depth[side] + (side == FROM_START ? node->balance : -node->balance));
}

/* Appends the empty cells on the way from a position back to one side's end, its own excluded. */
static inline bool bidirectional_trace(const bidirectional_search *search, search_state state,
                                       int side, pz_move_list *path) {
    for (;;) {
        const bidirectional_node *node =
            state_data(&search->seen, find_position(&search->seen, &state));
        if (node->depth[side] == 0) {
            return true;
        }
        if (!PZ_APPEND(search->arena, path, node->undo[side])) {
            return false;
        }
        search_state later = state;
        make_move(search->puzzle, &later, node->undo[side], &state);
    }
}

/* Offers the solution through a position that both sides have reached. */
static inline bool bidirectional_offer_path(bidirectional_search *search,
                                            const search_state *meeting) {
    pz_move_list path = {0};
    if (!PZ_APPEND(search->arena, &path, (uint8_t)empty_cell(meeting)) ||
        !bidirectional_trace(search, *meeting, FROM_START, &path)) {
        return false;
    }
    path.count--; /* the start's own empty cell is not a move */
    pz_reverse(path.items, path.count, sizeof *path.items);
    return bidirectional_trace(search, *meeting, FROM_GOAL, &path) &&
           pz_offer_solution(search->best, path.items, path.count);
}

/* Opens a position for one side, unless that side has reached it in as few moves, or it can't be on
 * a solution shorter than the best. Returns false when the budget stops it. */
static inline bool bidirectional_reach(bidirectional_search *search, int side,
                                       const search_state *state, uint32_t hash, int depth,
                                       int undo) {
    uint32_t id = state_find(&search->seen, key_of(state), hash);
    if (id == NO_STATE) {
        int bounds[SIDES];
        bounds_to_far_ends(search->puzzle, state, bounds);
        if (depth + bounds[side] >= search->best->cost) {
            return true;
        }
        id = pz_state_table_add(&search->seen, key_of(state), hash);
        if (id == NO_STATE) {
            return false;
        }
        *(bidirectional_node *)state_data(&search->seen, id) =
            (bidirectional_node){.depth = {NOT_REACHED, NOT_REACHED},
                                 .balance = (int16_t)(bounds[FROM_START] - bounds[FROM_GOAL])};
    }
    bidirectional_node *node = state_data(&search->seen, id);
    if (node->depth[side] <= depth) {
        return true;
    }
    node->depth[side] = (uint16_t)depth;
    node->undo[side] = (uint8_t)undo;
    int rest = node->depth[!side];
    if (rest != NOT_REACHED && depth + rest < search->best->cost &&
        !bidirectional_offer_path(search, state)) {
        return false;
    }
    return bucket_queue_push(search->arena, &search->open[side], bidirectional_priority(node, side),
                             id);
}

/* Makes all the successors before it looks any up, so that the table's cache misses overlap. */
static inline bool bidirectional_expand(bidirectional_search *search, uint32_t id,
                                        bidirectional_node node) {
    const search_puzzle *puzzle = search->puzzle;
    int side = search->side;
    search_state state;
    read_key(puzzle, state_key(&search->seen, id), &state);
    uint8_t moves[SEARCH_MAX_MOVES];
    search_state next[SEARCH_MAX_MOVES];
    uint32_t hashes[SEARCH_MAX_MOVES];
    int count = list_onward_moves(puzzle, &state, node.undo[side], moves);
    for (int i = 0; i < count; i++) {
        make_move(puzzle, &state, moves[i], &next[i]);
        hashes[i] = state_hash(&search->seen, key_of(&next[i]));
        state_prefetch(&search->seen, hashes[i]);
    }
    for (int i = 0; i < count; i++) {
        if (!bidirectional_reach(search, side, &next[i], hashes[i], node.depth[side] + 1,
                                 empty_cell(&state))) {
            return false;
        }
    }
    pz_budget *budget = search->arena->budget;
    budget->progress.expanded++;
    return pz_spend(budget, (size_t)count * (steps_per_move(puzzle) + 16));
}

/* Sets up a search, with its tables in `arena`. Returns false if the memory is refused. */
static inline bool bidirectional_open(bidirectional_search *search, pz_arena *arena,
                                      const search_puzzle *puzzle, const search_state ends[SIDES],
                                      pz_incumbent *best) {
    *search = (bidirectional_search){.puzzle = puzzle, .best = best, .arena = arena};
    if (!pz_state_table_init(&search->seen, arena, key_words(puzzle), sizeof(bidirectional_node))) {
        return false;
    }
    for (int side = 0; side < SIDES; side++) {
        uint32_t hash = state_hash(&search->seen, key_of(&ends[side]));
        if (!bidirectional_reach(search, side, &ends[side], hash, 0, empty_cell(&ends[side]))) {
            return false;
        }
    }
    return true;
}

/* When a side has finished a priority, raises the bound and turns to the side with less to do. */
static inline void bidirectional_advance(bidirectional_search *search) {
    pz_bucket_queue *open = search->open;
    if (open[FROM_START].count == 0 || open[FROM_GOAL].count == 0) {
        pz_offer_bound(search->best, NO_SOLUTION);
    } else if (bucket_queue_advance(search->arena, &open[search->side])) {
        bucket_queue_advance(search->arena, &open[!search->side]);
        pz_offer_bound(search->best,
                       (int)(open[FROM_START].lowest + open[FROM_GOAL].lowest + 1) / 2);
        search->side = open[FROM_GOAL].count < open[FROM_START].count ? FROM_GOAL : FROM_START;
    }
}

/* Searches until `best` is proven, or pz_work_done reaches `pause_at`. Returns false if the budget
 * stops it; it can't go on after that. */
static inline bool bidirectional_run(bidirectional_search *search, int64_t pause_at) {
    bidirectional_advance(search);
    while (!pz_is_proven(search->best) && pz_work_done(search->arena->budget) < pause_at) {
        pz_bucket_queue *open = &search->open[search->side];
        uint32_t id = bucket_queue_pop(search->arena, open);
        bidirectional_node node = *(const bidirectional_node *)state_data(&search->seen, id);
        bool is_current = bidirectional_priority(&node, search->side) == open->lowest;
        if (is_current && !bidirectional_expand(search, id, node)) {
            return false;
        }
        bidirectional_advance(search);
    }
    return true;
}

#endif
