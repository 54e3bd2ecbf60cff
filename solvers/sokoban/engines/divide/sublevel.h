/* Searches for any solution to a *sublevel*: a level on the same floor with other boxes and goals,
 * and perhaps more walls. The search is a portfolio of its own, which runs a slice at a time.
 * It has the USE_* parts of the whole solve, except the dive and parking. */
#ifndef PZ_SOKOBAN_SUBLEVEL_H
#define PZ_SOKOBAN_SUBLEVEL_H

#include "sokoban/engines/solve_context.h"

/* In cells of the whole level's board. */
typedef struct {
    const uint64_t *boxes, *goals;
    const uint64_t *walls; /* may be NULL */
    int player;
    int finish; /* the player must be able to walk there in the end; or NO_CELL */
} sublevel;

/* Zeroed, it is idle. */
typedef struct {
    struct nested_solve *solve; /* NULL while it is idle */
    pz_arena arena;
    int64_t work;
} sublevel_search;

typedef enum { STILL_SEARCHING, SUBLEVEL_SOLVED, SUBLEVEL_UNSOLVABLE, GAVE_UP } sublevel_status;

/* Starts an idle search. It stays idle if the sublevel is plainly unsolvable, or the budget stops
 * the work. */
void pz_sublevel_start(sublevel_search *search, const solve_context *whole, sublevel sub,
                       pz_random *random);

/* Runs a slice, and gives up once the search has done `most_work`. It appends a solution to
 * `pushes`, in `arena`. Unless it is still searching, the search is then idle. */
sublevel_status pz_sublevel_step(sublevel_search *search, int64_t most_work, pz_arena *arena,
                                 push_list *pushes);

/* Makes a search idle, and frees its memory. */
void pz_sublevel_stop(sublevel_search *search);

/* The `run` of an engine that uses sublevels. It repeats `step` and adds its work to `work`. The
 * engine ends at any stop of the budget, before a sublevel's scheduler can clear it. */
slice_end pz_run_steps(const solve_context *ctx, int64_t until, int64_t *work,
                       void (*step)(void *self, int64_t until), void *self);

#endif
