/* A packing plan: the order in which to fill the targets, and where boxes must be parked
 * meanwhile. The feature-space search measures its progress against one. A plan only orders that
 * search, and never prunes it.
 *
 * A plan is a sequence of *stages*, each a set of cells that hold boxes. A stage either adds
 * cells to the one before, which may be filled in any order, or moves one parked box. */
#ifndef PZ_SOKOBAN_PACKING_PLAN_H
#define PZ_SOKOBAN_PACKING_PLAN_H

#include "sokoban/bounds/push_distances.h"
#include "sokoban/engines/fess/bipartite_matching.h"
#include "sokoban/engines/solve_context.h"

typedef struct {
    uint64_t *boxes;
    int size;   /* the number of cells in `boxes` */
    int player; /* the player's cell once the stage is complete; NO_CELL if unknown */
    int steps;  /* the boxes placed or moved by the plan up to here */

    /* By square: the pushes to the nearest cell that the next stage adds, with the boxes of this
     * stage as walls. */
    distance *to_next;
} stage;

typedef struct {
    const search_direction *search_dir;
    PZ_ARRAY(stage) stages; /* the first is empty, and the last is the targets */
    uint64_t *used;         /* the cells of any stage */

    /* A *slot* is a cell to which the plan brings a new box. Slots are numbered in the plan's
     * order. */
    int *slot_cell;
    /* By square: the slots that a box there could reach when their stage comes. */
    uint64_t *slots_from;
} plan;

/* Finds a plan by unpacking the targets (unpacking_search.c). If that takes more than
 * `max_work`, only the plan's last stages are ordered. With seed 0 a box is unpacked as soon as
 * it can be; other seeds give other plans. `parks_far` prefers parking cells far from the
 * targets. False if the budget stops the work. */
bool pz_find_plan(plan *pl, solve_context *ctx, pz_arena *arena, const search_direction *sd,
                  int64_t max_work, uint32_t seed, bool parks_far);

/* Whether the targets can't all be unpacked without parking a box. False if the budget stops the
 * work. */
bool pz_needs_parking(solve_context *ctx, const search_direction *sd);

/* Makes a plan that fills all targets in one stage. False if the budget stops the work. */
bool pz_plan_without_order(plan *pl, pz_arena *arena, const search_direction *sd);

/* To build a plan: begin it, add its stages in order, and finish it. Each is false if the budget
 * stops the work. */
bool pz_plan_begin(plan *pl, pz_arena *arena, const search_direction *sd);
bool pz_plan_add(plan *pl, pz_arena *arena, const uint64_t *boxes, int player);
bool pz_plan_finish(plan *pl, pz_arena *arena);

typedef struct {
    int stage; /* the last stage that is complete */
    int steps;
    int placed; /* the boxes on cells of that stage or the next */
} plan_progress;

/* How far along the plan a set of boxes is. */
plan_progress pz_plan_progress(const plan *pl, const uint64_t *boxes);

static inline uint64_t *slots_from(const plan *pl, int cell) {
    return pl->slots_from +
           (size_t)pl->search_dir->square_of[cell] * slot_words(pl->search_dir->board);
}

static inline const stage *stage_after(const plan *pl, int index) {
    return &pl->stages.items[(size_t)index + 1 < pl->stages.count ? index + 1 : index];
}

/* The steps of the plan that are still to do. */
static inline int plan_steps_left(const plan *pl, plan_progress progress) {
    return pl->stages.items[pl->stages.count - 1].steps - progress.steps;
}

#endif
