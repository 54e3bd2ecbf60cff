/* Rearranges a template. A *thing* is the movable objects of one of its cells, and an *arrangement*
 * is an array with the cell of each thing, in reading order. */
#ifndef PZ_PUZZLESCRIPT_DESIGN_SHUFFLE_H
#define PZ_PUZZLESCRIPT_DESIGN_SHUFFLE_H

#include "core/arena.h"
#include "core/random.h"
#include "puzzled/puzzlescript_design.h"

typedef struct ps_shuffler ps_shuffler;

/* NULL if the budget stops it. */
ps_shuffler *pz_ps_new_shuffler(pz_arena *arena, const pz_puzzlescript_template *original);

size_t pz_ps_count_things(const ps_shuffler *s);

/* Writes the template's own arrangement. */
void pz_ps_first_arrangement(const ps_shuffler *s, int *cells);

/* Swaps a thing with whatever a random cell holds, if it finds one where the legend can show both.
 * So a thing that fits in few cells, or in none but its own, is never left without one. */
void pz_ps_move_thing(const ps_shuffler *s, int *cells, size_t moved, pz_random *random);

/* How many things are where the template has one like them. */
size_t pz_ps_count_unmoved(const ps_shuffler *s, const int *cells);

/* An arrangement as rows, in the budget's memory. NULL if that stops it. */
const char *pz_ps_arranged_rows(const ps_shuffler *s, const int *cells);

#endif
