/* Estimates a level's difficulty from a solution with the fewest pushes, by counting its straight
 * runs of pushes and its changes of box. The generator ranks its candidates by this score, and
 * pz_sokoban_score reports it for any level. */
#ifndef PZ_SOKOBAN_ANALYSIS_SCORE_H
#define PZ_SOKOBAN_ANALYSIS_SCORE_H

#include "sokoban/level/level.h"

/* Searches for the solution that a level is scored by: one of the fewest pushes. The search has a
 * fixed amount of work, so its result is the same on every machine. The result is not `optimal` if
 * that work was too little. */
pz_result pz_solve_for_score(pz_budget *budget, const pz_sokoban_level *level);

/* Scores a solution: one point for each line, which is a run of pushes of one box in one direction,
 * and two more for each change of box.
 *
 * `lines_by_cell` may be NULL. Otherwise it has a zero for each cell of the level's frame, and each
 * goal's entry is set to the number of lines in which its box got there. */
int pz_score_solution(const pz_sokoban_level *level, const char *solution, int *lines_by_cell);

#endif
