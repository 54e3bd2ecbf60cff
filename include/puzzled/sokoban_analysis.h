/* Facts about a Sokoban level beyond its solution, for level designers and for labelling data sets:
 * its dead squares, its best first moves, its difficulty, and a form in which to compare levels. */
#ifndef PUZZLED_SOKOBAN_ANALYSIS_H
#define PUZZLED_SOKOBAN_ANALYSIS_H

#include "puzzled/sokoban.h"

PZ_BEGIN_DECLS

/* Lists, in reading order, the floor cells from which a box can't be pushed to any goal, even with
 * no other box on the board and the player on the best side of it. The floor is what the player
 * could walk to if there were no boxes. Returns false if the budget stops it. */
bool pz_sokoban_dead_squares(pz_budget *budget, const pz_sokoban_level *level, pz_cells *dead);

/* Writes the level in xsb, in a form that is the same for two levels exactly when they differ only
 * by rotation, mirroring, notation, decoration outside the walls, or where the player stands among
 * the cells that he can walk to. A box off a goal or an empty goal is never decoration: out of the
 * player's reach, it makes the level unsolvable. Returns NULL if the budget stops it. */
const char *pz_sokoban_canonical_form(pz_budget *budget, const pz_sokoban_level *level);

/* Returns every first move that begins a solution of the fewest moves, as LURD letters in ASCII
 * order. `fewest_moves` is one such solution, already proven; with NULL it is searched for. The
 * answer is empty if the level is already solved or can't be. Returns NULL if the budget stops it
 * before the answer is proven. It may take three more solves of the level's size. */
const char *pz_sokoban_best_moves(pz_budget *budget, const pz_sokoban_level *level,
                                  const char *fewest_moves);

/* Returns the level's score as pz_sokoban_generate computes it: one point for each straight run of
 * pushes and two for each change of box, in a solution of the fewest pushes that stays with one box
 * while it can. If the level is too large to find that quickly, `solution` is scored in its place.
 * It must solve the level, and have capitals for its pushes. */
int pz_sokoban_score(pz_budget *budget, const pz_sokoban_level *level, const char *solution);

/* Returns the difficulty at which the generator typically reaches this score, with as many boxes as
 * the level has. */
pz_difficulty pz_sokoban_difficulty(const pz_sokoban_level *level, int score);

PZ_END_DECLS

#endif
