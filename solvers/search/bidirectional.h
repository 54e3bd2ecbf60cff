/* A heuristic search from both ends, for a puzzle that follows puzzle_interface.h. It is BAE*
 * (Sadhukhan, 2012), which Sewell and Jacobson (2021) found again as DIBBS. To search backwards, it
 * needs a single goal, and every move must have an inverse of the same cost.
 *
 * One side searches from the start and the other from the goal. Each expands positions in order of
 *
 *     priority = 2 * (cost from its own end) + (bound to the far end) - (bound to its own end)
 *
 * which is A*'s f plus the amount by which the bound is already known to fall short.
 *
 * The proof needs consistent bounds: a move changes each by at most its cost. Until a cheapest
 * solution has been found, it passes through an open position of each side. The cost between those
 * is at least the difference in either bound. Adding the two inequalities shows that twice the
 * solution's cost is at least the sum of the two priorities. So half the sum of the two sides'
 * lowest priorities is a lower bound, and the search ends when that reaches the best solution. */
#ifndef PZ_SEARCH_BIDIRECTIONAL_H
#define PZ_SEARCH_BIDIRECTIONAL_H

#include "core/bucket_queue.h"
#include "core/state_table.h"
#include "search/puzzle_interface.h"

enum { FROM_START, FROM_GOAL, SIDES };

/* The puzzle supplies keys as well: `key_words` words that differ from one position to another. */
/* NOLINTBEGIN(readability-redundant-declaration): astar.h asks for the same */
static inline size_t key_words(const search_puzzle *puzzle);
static inline void read_key(const search_puzzle *puzzle, const uint64_t *key, search_state *state);
/* NOLINTEND(readability-redundant-declaration) */

/* With the next two, a successor need not be made in full. In both, this stands for no move. */
static inline int null_move(const search_state *state);

/* Writes the key of the position after a move, in at most SEARCH_MAX_KEY_WORDS words, and returns
 * the move that leads back from the position with that key. If a symmetry of the puzzle leaves the
 * start, the goal and the bounds as they are, a position may take the key of its image, which saves
 * searching both. */
static inline int key_after_move(const search_puzzle *puzzle, const search_state *state, int move,
                                 uint64_t *key);

/* For the position after a move, sets bounds[FROM_START] to a bound on the cost to the goal, and
 * bounds[FROM_GOAL] to one on the cost to the start. Both must be consistent. */
static inline void bounds_after_move(const search_puzzle *puzzle, const search_state *state,
                                     int move, int bounds[SIDES]);

enum {
    NOT_REACHED = UINT16_MAX,
    BIDIRECTIONAL_BATCH = 8, /* positions expanded together, so that their cache misses overlap */
};

typedef struct {
    uint16_t depth[SIDES]; /* the cost from each side's end, or NOT_REACHED */
    int16_t balance;       /* the bound to the goal minus the bound to the start */
    uint8_t undo[SIDES];   /* the move that leads back towards each side's end */
} bidirectional_node;

typedef struct {
    const search_puzzle *puzzle;
    pz_incumbent *best;
    pz_arena *arena;
    pz_state_table seen; /* by either side */
    pz_bucket_queue open[SIDES];
    search_state *parents; /* of a batch, and two spare ones */
    int side;              /* the one that is being expanded */
} bidirectional_search;

/* A move from a position that is being expanded. */
typedef struct {
    const search_state *parent;
    uint64_t key[SEARCH_MAX_KEY_WORDS];
    uint32_t hash;
    uint16_t depth;
    uint8_t move, undo;
} bidirectional_successor;

static inline size_t bidirectional_priority(const bidirectional_node *node, int side) {
    int priority = 2 * node->depth[side] + (side == FROM_START ? node->balance : -node->balance);
    return (size_t)priority;
}

/* One side's depth of the position after a move, or NOT_REACHED. */
static inline int bidirectional_depth(const bidirectional_search *search, const search_state *state,
                                      int move, int side) {
    uint64_t key[SEARCH_MAX_KEY_WORDS];
    key_after_move(search->puzzle, state, move, key);
    uint32_t id = state_find(&search->seen, key, state_hash(&search->seen, key));
    return id == NO_STATE
               ? NOT_REACHED
               : ((const bidirectional_node *)state_data(&search->seen, id))->depth[side];
}

/* Appends the moves between the position with a key and one side's end, beginning at the position,
 * and adds up their cost. Every position that the side has reached, but for its end, has a
 * neighbour whose depth is lower by at least the cost of the move. */
static inline bool bidirectional_trace(const bidirectional_search *search, const uint64_t *key,
                                       int side, pz_move_list *path, int *cost) {
    const search_puzzle *puzzle = search->puzzle;
    search_state *state = state_at(puzzle, search->parents, BIDIRECTIONAL_BATCH);
    search_state *next = state_at(puzzle, state, 1);
    read_key(puzzle, key, state);
    while (bidirectional_depth(search, state, null_move(state), side) > 0) {
        uint8_t moves[SEARCH_MAX_MOVES];
        int back = 0;
        for (int i = list_moves(puzzle, state, moves) - 1, least = INT_MAX; i >= 0; i--) {
            int total = bidirectional_depth(search, state, moves[i], side) +
                        move_cost(puzzle, state, moves[i]);
            back = total < least ? moves[i] : back;
            least = total < least ? total : least;
        }
        int move = side == FROM_START ? inverse_move(puzzle, state, back) : back;
        if (!PZ_APPEND(search->arena, path, (uint8_t)move)) {
            return false;
        }
        *cost += move_cost(puzzle, state, back);
        make_move(puzzle, state, back, next);
        memcpy(state, next, state_size(puzzle));
    }
    return true;
}

/* Offers the solution through a position that both sides have reached. */
__attribute__((noinline)) static bool bidirectional_offer_path(bidirectional_search *search,
                                                               const uint64_t *key) {
    pz_move_list path = {0};
    int cost = 0;
    if (!bidirectional_trace(search, key, FROM_START, &path, &cost)) {
        return false;
    }
    pz_reverse(path.items, path.count, sizeof *path.items);
    return bidirectional_trace(search, key, FROM_GOAL, &path, &cost) &&
           pz_offer_solution(search->best, path.items, path.count, cost);
}

static inline void bidirectional_prepare(const bidirectional_search *search,
                                         const search_state *parent, int move, int depth,
                                         bidirectional_successor *next) {
    next->parent = parent;
    next->move = (uint8_t)move;
    next->depth = (uint16_t)depth;
    next->undo = (uint8_t)key_after_move(search->puzzle, parent, move, next->key);
    next->hash = state_hash(&search->seen, next->key);
    state_prefetch(&search->seen, next->hash);
}

/* A cost that is too large for a node stops the search, as a lack of memory does. */
static inline bool bidirectional_can_hold(const bidirectional_search *search, int cost) {
    if (cost > INT16_MAX) {
        pz_note_no_memory(search->arena->budget);
    }
    return cost <= INT16_MAX;
}

/* Opens a position for one side, unless that side has reached it as cheaply, or it can't be on a
 * solution cheaper than the best. Returns false when the budget stops it. */
__attribute__((always_inline)) static inline bool
bidirectional_reach(bidirectional_search *search, int side, const bidirectional_successor *next) {
    uint32_t id = state_find(&search->seen, next->key, next->hash);
    if (id == NO_STATE) {
        int bounds[SIDES];
        bounds_after_move(search->puzzle, next->parent, next->move, bounds);
        if (next->depth + bounds[side] >= search->best->cost) {
            return true;
        }
        bool fits = bidirectional_can_hold(search, bounds[FROM_START] | bounds[FROM_GOAL]);
        id = fits ? pz_state_table_add(&search->seen, next->key, next->hash) : NO_STATE;
        if (id == NO_STATE) {
            return false;
        }
        *(bidirectional_node *)state_data(&search->seen, id) =
            (bidirectional_node){.depth = {NOT_REACHED, NOT_REACHED},
                                 .balance = (int16_t)(bounds[FROM_START] - bounds[FROM_GOAL])};
    }
    bidirectional_node *node = state_data(&search->seen, id);
    if (node->depth[side] <= next->depth) {
        return true;
    }
    node->depth[side] = next->depth;
    node->undo[side] = next->undo;
    int rest = node->depth[!side];
    if (rest != NOT_REACHED && next->depth + rest < search->best->cost &&
        !bidirectional_offer_path(search, next->key)) {
        return false;
    }
    return bucket_queue_push(search->arena, &search->open[side], bidirectional_priority(node, side),
                             id);
}

/* Takes a batch of ids from the side's lowest priority, and returns how many. */
static inline size_t bidirectional_pop(bidirectional_search *search, uint32_t *ids) {
    pz_bucket_queue *open = &search->open[search->side];
    size_t count = 0;
    do {
        ids[count] = bucket_queue_pop(search->arena, open);
        __builtin_prefetch(state_key(&search->seen, ids[count]));
        count++;
    } while (count < BIDIRECTIONAL_BATCH && open->buckets.items[open->lowest].count > 0);
    return count;
}

static inline bool bidirectional_expand_batch(bidirectional_search *search) {
    const search_puzzle *puzzle = search->puzzle;
    pz_budget *budget = search->arena->budget;
    int side = search->side;
    uint32_t ids[BIDIRECTIONAL_BATCH];
    bidirectional_successor successors[BIDIRECTIONAL_BATCH * SEARCH_MAX_MOVES];
    size_t count = 0;
    for (size_t i = 0, popped = bidirectional_pop(search, ids); i < popped; i++) {
        const bidirectional_node *node = state_data(&search->seen, ids[i]);
        if (bidirectional_priority(node, side) != search->open[side].lowest) {
            continue; /* it was queued again, by a cheaper path */
        }
        search_state *parent = state_at(puzzle, search->parents, i);
        read_key(puzzle, state_key(&search->seen, ids[i]), parent);
        uint8_t moves[SEARCH_MAX_MOVES];
        int move_count = list_onward_moves(puzzle, parent, node->undo[side], moves);
        for (int m = 0; m < move_count; m++) {
            int depth = node->depth[side] + move_cost(puzzle, parent, moves[m]);
            if (!bidirectional_can_hold(search, depth)) {
                return false;
            }
            bidirectional_prepare(search, parent, moves[m], depth, &successors[count++]);
        }
        budget->progress.expanded++;
    }
    for (size_t i = 0; i < count; i++) {
        state_prefetch_record(&search->seen, successors[i].hash);
    }
    for (size_t i = 0; i < count; i++) {
        if (!bidirectional_reach(search, side, &successors[i])) {
            return false;
        }
    }
    return pz_spend(budget, 16 + count * steps_per_move(puzzle));
}

/* Sets up a search, with its tables in `arena`. Returns false if the memory is refused. */
static inline bool bidirectional_open(bidirectional_search *search, pz_arena *arena,
                                      const search_puzzle *puzzle, const search_state *ends[SIDES],
                                      pz_incumbent *best) {
    *search = (bidirectional_search){.puzzle = puzzle, .best = best, .arena = arena};
    pz_offer_bound(best, bound_to_goal(puzzle, ends[FROM_START]));
    search->parents = new_states(arena, puzzle, BIDIRECTIONAL_BATCH + 2);
    if (!search->parents ||
        !pz_state_table_init(&search->seen, arena, key_words(puzzle), sizeof(bidirectional_node))) {
        return false;
    }
    for (int side = 0; side < SIDES; side++) {
        bidirectional_successor end;
        bidirectional_prepare(search, ends[side], null_move(ends[side]), 0, &end);
        if (!bidirectional_reach(search, side, &end)) {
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
        if (!bidirectional_expand_batch(search)) {
            return false;
        }
        bidirectional_advance(search);
    }
    return true;
}

#endif
