/* The optimiser's quickest local search. It keeps every push of a solution, and changes only their
 * order, to shorten the player's walks between them. */
#ifndef PZ_SOKOBAN_REORDER_H
#define PZ_SOKOBAN_REORDER_H

#include "sokoban/engines/optimiser/working_solution.h"

/* Exchanges neighbouring stretches of the working solution until no exchange saves a move, or
 * pz_work_done reaches `until`. False if the budget stops the work. */
bool pz_reorder(working_solution *d, int64_t until);

#endif
