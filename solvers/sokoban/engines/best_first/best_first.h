/* One greedy best-first search, as its loop (best_first.c) and its moves (moves.c) see it. */
#ifndef PZ_SOKOBAN_BEST_FIRST_H
#define PZ_SOKOBAN_BEST_FIRST_H

#include "sokoban/board/move_counts.h"
#include "sokoban/engines/best_first/best_first_config.h"
#include "sokoban/engines/best_first/history.h"
#include "sokoban/engines/pushes/push_optimal.h"

typedef struct {
    push_node base;
    int penalty;
    int moved;        /* the cell of the box that moved last, or NO_CELL */
    bool is_unplayed; /* a macro move leads here, which move_counts.h has yet to count */
} best_first_node;

/* The potential of a box state (min_cost_matching.h), as of one expansion. */
typedef struct {
    int potential;
    uint32_t expansion;
} known_potential;

typedef struct {
    matched_search matched;
    best_first_config config;
    pz_random random;
    pattern_scorer scorer;
    int start_priority, best_priority;
    int64_t expansions, patience;
    int64_t last_expansion; /* it ends after this one, unless it finds a better position first */
    waypoint *own_waypoint; /* NULL until it has set one */
    move_counts played;
    known_potential *potentials; /* by cell and side */
} best_first;

static inline best_first_node *node_in(const best_first *f, uint32_t id) {
    return (best_first_node *)node_of(&f->matched.search, id);
}

static inline int priority_of(const best_first *f, int bound, int pattern_score, int penalty) {
    return f->config.per_push * bound + pattern_score / PATTERN_SCORE_UNIT + penalty;
}

/* Completes the node of a new position, and records it. False if the two directions meet there. */
bool pz_admit_position(best_first *f, uint32_t id, const position *p, int moved);

/* Queues the moves of the position whose bound and patterns were computed last. False when the
 * engine must end. */
bool pz_queue_moves(best_first *f, uint32_t id, const position *p, int bound);

#endif
