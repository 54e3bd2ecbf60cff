/* Finds a first solution of any solvable frog puzzle within microseconds, by filling one cup at a
 * time, as a selection sort does. It need not be the shortest. solve.c starts from it. */
#ifndef PZ_FROGS_CUP_BY_CUP_H
#define PZ_FROGS_CUP_BY_CUP_H

#include "frogs/frog_row.h"
#include "search/incumbent.h"

/* Offers a solution to `best`. If the longest jump is 1, the start and the goal must have their
 * frogs in the same order, and the solution is then a shortest one. Returns false without memory.
 */
bool pz_frogs_solve_cup_by_cup(const frog_puzzle *puzzle, pz_incumbent *best);

#endif
