/* The engine for levels with exactly one box, which solve.c uses in place of the portfolio. */
#ifndef PZ_SOKOBAN_ONE_BOX_H
#define PZ_SOKOBAN_ONE_BOX_H

#include "core/result_builder.h"
#include "sokoban/level/walk_finder.h"

/* Solves a level whose one box is not on its goal, and appends the pushes to a list in the walk
 * finder's arena. Ties in the objective's count go to the least of the other count. A solved
 * result holds only its cost. */
pz_result pz_solve_one_box(walk_finder *walks, pz_objective objective, push_list *pushes);

#endif
