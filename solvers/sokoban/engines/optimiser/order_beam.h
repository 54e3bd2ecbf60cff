/* A local search by which the optimiser shortens the walks of a solution. It keeps the pushes of a
 * stretch, and looks for their best order by a beam search. The new order may be quite unlike the
 * old, with every box moved at another time, which is beyond the reach of vicinity.h. */
#ifndef PZ_SOKOBAN_ORDER_BEAM_H
#define PZ_SOKOBAN_ORDER_BEAM_H

#include "sokoban/engines/optimiser/working_solution.h"

enum { MAX_ORDERED_STEPS = 256 };

typedef struct {
    bool pulls;        /* it searches backward, and counts the steps from the end */
    size_t first, end; /* the stretch of the working solution's steps; at most MAX_ORDERED_STEPS */
    int width;         /* the orders that are kept of each length; below 65,536 */
    int ageing; /* the penalty for each push since an order left the old one, in 16ths of a move */
} order_limits;

typedef struct order_beam order_beam;

/* Starts a search, with all its memory in `arena`. The working solution must not change until it
 * has ended. NULL if the budget stops the work. */
order_beam *pz_order_beam_open(pz_arena *arena, working_solution *d, order_limits limits);

/* Searches until pz_work_done reaches `until`. When it finishes, it replaces the working solution
 * with the best solution found. */
beam_status pz_order_beam_run(order_beam *s, int64_t until);

#endif
