/* The canonical form of a position: see `canonical_form` in puzzled/game.h. */
#ifndef PZ_PUZZLESCRIPT_CANONICAL_POSITION_H
#define PZ_PUZZLESCRIPT_CANONICAL_POSITION_H

#include "puzzlescript/program.h"

/* It holds the compiled rules and the objects in each cell, but no name, sprite, comment or other
 * level. Nothing is turned or mirrored, since rules have directions and an order. */
pz_text pz_ps_canonical_form(pz_budget *budget, const pz_puzzlescript_level *level,
                             const void *position);

#endif
