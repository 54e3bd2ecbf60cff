/* Tools for the designer of a PuzzleScript game: a position as rows in the game's legend, and new
 * levels from a template. */
#ifndef PUZZLED_PUZZLESCRIPT_DESIGN_H
#define PUZZLED_PUZZLESCRIPT_DESIGN_H

#include "puzzled/generate.h"
#include "puzzled/puzzlescript.h"

PZ_BEGIN_DECLS

/* Writes a position as rows, with a line break after each. Where the legend has no character for
 * all that a cell holds, it takes one with the topmost object that it can show, or else '?'. NULL
 * if the budget stops it. */
const char *pz_puzzlescript_write_rows(pz_budget *budget, const pz_puzzlescript_level *level,
                                       const void *position);

/* Sets a flag for each of the game's objects: whether it is the player, or a rule that is not late
 * can give it a direction, or carry it to another cell. */
void pz_puzzlescript_find_movable(const pz_puzzlescript *game, bool *is_movable);

/* A level, and a flag for each object that is to be shuffled. */
typedef struct {
    const pz_puzzlescript_level *level;
    const bool *is_movable;
} pz_puzzlescript_template;

/* Levels that differ from the template in where its movable things are. Such objects that share a
 * cell move together. They go only where the legend has a character for them, and never past a
 * fixed object of the player's layer, such as a wall. The template must outlive the generator. */
pz_generator pz_puzzlescript_generator(const pz_puzzlescript_template *original);

PZ_END_DECLS

#endif
