/* Estimates a level's difficulty from its first solution of the fewest pushes: one point for each
 * line, which is a run of pushes of one box in one direction, and two for each change of box.
 *
 * Solutions are ordered by their first differing push. One that continues the line comes first,
 * then one of the same box, then by the box's starting cell in reading order, and then left, up,
 * right, down. So the score is a fact about the level. */
#ifndef PZ_SOKOBAN_ANALYSIS_SCORE_H
#define PZ_SOKOBAN_ANALYSIS_SCORE_H

#include "sokoban/level/level.h"

typedef struct {
    int pushes, score;
    int fewest_lines; /* of any one box */
} level_score;

/* Scores a level that can be solved. Returns zeroes if the budget stops it, or if the level is too
 * large for a plain search that tries a fixed number of pushes. That search is not the solver's. */
level_score pz_score_level(pz_budget *budget, const pz_sokoban_level *level);

#endif
