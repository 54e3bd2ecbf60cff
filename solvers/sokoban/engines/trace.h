/* Turns a chain of positions that an engine has found back into single pushes. The engines store
 * only each position's parent, which may be a whole macro move away. */
#ifndef PZ_SOKOBAN_TRACE_H
#define PZ_SOKOBAN_TRACE_H

#include "sokoban/engines/solve_context.h"

/* Appends the pushes between the positions of two keys, which differ by the move of one box. They
 * come in order from the child to the parent, and a pull is written as the push that undoes it.
 * False if the budget stops the work. */
bool pz_trace_move(solve_context *ctx, const search_direction *sd, const uint64_t *parent_key,
                   const uint64_t *child_key, push_list *pushes);

/* Appends, in playing order, the pushes from the start to a state of a forward search, or from a
 * state of a backward search to the goals. Each state's data must start with the id of its parent
 * (NO_STATE for a start). False if the budget stops the work. */
bool pz_trace_pushes(solve_context *ctx, const search_direction *sd, const pz_state_table *table,
                     uint32_t id, push_list *pushes);

/* Offers the solution of a state that finishes its search. False if the budget stops the work. */
bool pz_offer_state(solve_context *ctx, const search_direction *sd, const pz_state_table *table,
                    uint32_t id);

#endif
