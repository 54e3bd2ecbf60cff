/* Writes a level's cells as characters of its game's legend. */
#ifndef PZ_PUZZLESCRIPT_LEGEND_ROWS_H
#define PZ_PUZZLESCRIPT_LEGEND_ROWS_H

#include "puzzlescript/program.h"

/* The rows for a glyph in each cell, in reading order; NULL stands for '?'. Letters are capitals.
 * NULL if the budget refuses. */
const char *pz_ps_rows_of_glyphs(pz_budget *budget, const pz_puzzlescript_level *level,
                                 const ps_glyph *const *cells);

#endif
