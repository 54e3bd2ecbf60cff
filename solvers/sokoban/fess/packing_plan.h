/* A packing plan: in which order the targets are to be filled, and where boxes must wait meanwhile.
 * It is a row of *stages*, each a set of cells that hold boxes. A stage adds a layer of cells to
 * the one before, in any order, or moves one waiting box. It is advice, and never prunes. */
#ifndef PZ_SOKOBAN_PACKING_PLAN_H
#define PZ_SOKOBAN_PACKING_PLAN_H

#include "sokoban/fess/bipartite_matching.h"
#include "sokoban/push_distances.h"
#include "sokoban/solve_context.h"

typedef struct {
    uint64_t *boxes;
    int size;   /* of `boxes` */
    int player; /* where he is once it is complete; NO_CELL if that is not known */
    int steps;  /* of the plan up to here: a box placed or moved is one */

    /* By square: the pushes to a cell that the next stage adds, past the boxes of this one. */
    distance *to_next;
} stage;

typedef struct {
    const search_direction *search_dir;
    PZ_ARRAY(stage) stages; /* the first is empty, and the last is the targets */
    uint64_t *used;         /* the cells of any stage */

    /* A *slot* is a cell to which the plan brings a new box. They are numbered in its order. */
    int *slot_cell;
    uint64_t
        *slots_from; /* by square: those that a box could fill from there, when their turn comes */
} plan;

/* Finds a plan by a search in the other way, or the end of one if that takes over `most_work`. With
 * seed 0 a box goes as soon as it can; other seeds give other plans. `parks_far` prefers waiting
 * places far from the targets. False if the budget stops it. */
bool pz_find_plan(plan *pl, solve_context *ctx, pz_arena *arena, const search_direction *sd,
                  int64_t max_work, uint32_t seed, bool parks_far);

/* A plan of one layer. */
bool pz_plan_without_order(plan *pl, pz_arena *arena, const search_direction *sd);

/* For the planner: begin, add the stages in order, and finish. */
bool pz_plan_begin(plan *pl, pz_arena *arena, const search_direction *sd);
bool pz_plan_add(plan *pl, pz_arena *arena, const uint64_t *boxes, int player);
bool pz_plan_finish(plan *pl, pz_arena *arena);

typedef struct {
    int stage; /* the last that is complete */
    int steps;
    int placed; /* boxes that are where that stage or the next has them */
} plan_progress;

plan_progress pz_plan_progress(const plan *pl, const uint64_t *boxes);

static inline uint64_t *slots_from(const plan *pl, int cell) {
    return pl->slots_from +
           (size_t)pl->search_dir->square_of[cell] * slot_words(pl->search_dir->board);
}

static inline const stage *stage_after(const plan *pl, int index) {
    return &pl->stages.items[(size_t)index + 1 < pl->stages.count ? index + 1 : index];
}

#endif
