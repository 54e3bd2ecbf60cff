/* The solution that the optimiser is working on. Its neighbourhood searches (reorder.c, reroute.c
 * and vicinity.c) each read a working solution, and replace it with one that is no worse. */
#ifndef PZ_SOKOBAN_WORKING_SOLUTION_H
#define PZ_SOKOBAN_WORKING_SOLUTION_H

#include "sokoban/engines/solve_context.h"

/* One push, or one pull. */
typedef struct {
    int cell, direction;
    int box;  /* a number that the box keeps throughout the solution */
    int walk; /* the steps of the shortest walk to it from the push before */
} step;

typedef PZ_ARRAY(step) step_list;

/* The searches minimise one number, in which a unit of the objective's first count weighs as much
 * as FIRST_COUNT_WEIGHT units of the second. */
enum { FIRST_COUNT_WEIGHT = 256 };

/* With more moves than this, that number could overflow. */
enum { MAX_WORKING_MOVES = 1 << 20 };

typedef struct {
    int move, push; /* a push is a move too, and costs both */
} weights;

typedef struct {
    solve_context *ctx;
    pz_arena *arena;
    const board *board;
    const search_direction *search_dir; /* forward, except in a copy from pz_working_copy */
    weights weights;
    step_list steps;
    counts cost;

    /* A *run* is the consecutive pushes of one box. These are the indices of the runs' first steps,
     * followed by the number of steps. */
    PZ_ARRAY(size_t) run_starts;

    int *box_on; /* scratch, by cell */
} working_solution;

/* How a slice of a search that may be paused has ended. The budget stops it for good. */
typedef enum { BEAM_PAUSED, BEAM_FINISHED, BEAM_STOPPED } beam_status;

/* Makes a working solution of the context's best solution. False if the budget stops the work, or
 * the solution is too long. */
bool pz_working_open(working_solution *d, solve_context *ctx, pz_arena *arena);

/* Replaces the working solution with the best one. False as for pz_working_open. */
bool pz_working_load(working_solution *d);

/* Brings the working solution up to date after its steps have been changed: numbers the boxes, and
 * finds the walks, the runs and the cost. False as for pz_working_open. */
bool pz_working_measure(working_solution *d);

/* Offers the working solution to the solve, if it beats the best solution. False if the budget
 * stops the work.
 */
bool pz_working_offer(const working_solution *d);

/* Replaces the working solution with `steps`, a list in its arena that it takes over, and then
 * measures and offers it. Only the steps' cells and directions need be set. False if the budget
 * stops the work. */
bool pz_working_replace(working_solution *d, step_list steps);

/* Copies a working solution into `arena`, to be read and played. With `pulls`, the copy leads from
 * the goals back to the start. False if the budget stops the work. */
bool pz_working_copy(working_solution *copy, const working_solution *d, pz_arena *arena,
                     bool pulls);

/* Turns pushes into the pulls that undo them, in the order of those; or pulls into pushes. */
void pz_reverse_steps(const board *b, step *steps, size_t count);

static inline int run_count(const working_solution *d) {
    return (int)d->run_starts.count - 1;
}

/* Where the player stands to make a step. */
static inline int cell_before(const working_solution *d, const step *s) {
    return player_before(d->search_dir, s->cell, s->direction);
}

/* Where it leaves him. */
static inline int cell_after(const working_solution *d, const step *s) {
    return player_after(d->search_dir, s->cell, s->direction);
}

/* Where he is once the steps before this index have been made. NO_CELL before the first pull, since
 * a solution may end anywhere. */
static inline int player_at(const working_solution *d, size_t index) {
    if (index > 0) {
        return cell_after(d, &d->steps.items[index - 1]);
    }
    return d->search_dir->pulls ? NO_CELL : d->board->player;
}

/* Where he has to walk to from there. NO_CELL after the last push. */
static inline int destination_at(const working_solution *d, size_t index) {
    if (index < d->steps.count) {
        return cell_before(d, &d->steps.items[index]);
    }
    return d->search_dir->pulls ? d->board->player : NO_CELL;
}

/* Sets `p` to the position before the step with this index. */
void pz_position_before(const working_solution *d, size_t index, position *p);

/* The steps of the player's shortest walk to a cell, or NO_WALK. NO_CELL, for either end of the
 * walk, stands for any cell. */
int pz_walk_to(const working_solution *d, const position *p, int cell);

/* Plays the steps from `first` to before `end` on any position. Returns the moves, or NO_WALK if
 * a push can't be made or the moves would exceed `max_moves`; `p` is then left halfway. */
int pz_play_steps(const working_solution *d, position *p, size_t first, size_t end, int max_moves);

#endif
