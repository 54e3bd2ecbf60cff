#ifndef PZ_SOKOBAN_ONE_BOX_H
#define PZ_SOKOBAN_ONE_BOX_H

#include "core/result_builder.h"
#include "sokoban/walk_finder.h"

/* Solves a level with one box, which is not on its goal. The pushes come from the walker's arena.
 * A solved result holds only its cost. */
pz_result pz_solve_one_box(walk_finder *walks, pz_objective objective, push_list *pushes);

#endif
