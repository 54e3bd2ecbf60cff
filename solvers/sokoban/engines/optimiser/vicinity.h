/* A local search by which the optimiser shortens a solution. It looks for the cheapest path through
 * the positions that differ from one on the solution in only a few boxes. Boxes are treated as
 * interchangeable, so it can change which box goes to which goal, while the goals are filled in the
 * same order. */
#ifndef PZ_SOKOBAN_VICINITY_H
#define PZ_SOKOBAN_VICINITY_H

#include "core/random.h"
#include "sokoban/engines/optimiser/working_solution.h"

enum { MAX_DISPLACED = 10 };

/* By cell, in the working solution's weights: an estimate of the remaining cost is the sum of
 * `of_box` over the boxes, plus `of_player`, plus a constant. */
typedef struct {
    int *of_box, *of_player;
} cost_potentials;

typedef struct {
    int first_run,
        end_run;         /* the stretch of the working solution in which boxes may be displaced */
    bool pulls;          /* it searches backward, and counts the runs from the end */
    bool keeps_to_paths; /* it makes only pushes that the working solution makes at some time */
    int max_displaced;
    int width;  /* the positions expanded at each run, for each number of displaced boxes; not 0 */
    int greed;  /* the weight of the boxes' potentials in a priority, in halves */
    int noise;  /* the most that is added at random to a displacement's priority */
    int ageing; /* what is added to that priority for each run that the displacement lasts */
} vicinity;

/* Builds the potentials for one direction, in the working solution's arena. False if the budget
 * stops the work. */
bool pz_cost_potentials_open(cost_potentials *potentials, const working_solution *d,
                             const search_direction *sd);

typedef struct vicinity_search vicinity_search;

/* Starts a search, with all its memory in `arena`. The working solution must not change until it
 * has ended. NULL if there is no memory. */
vicinity_search *pz_vicinity_open(pz_arena *arena, working_solution *d,
                                  const cost_potentials *potentials, vicinity limits,
                                  pz_random *random);

/* Searches until pz_work_done reaches `until`. When it finishes, it replaces the working solution
 * with the best solution found. */
beam_status pz_vicinity_run(vicinity_search *s, int64_t until);

#endif
