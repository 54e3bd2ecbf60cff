/* Cuts a *part* out of a level: a set of cells with as many boxes as goals, which few pushes link
 * to the other cells. A room with one door is the typical part. */
#ifndef PZ_SOKOBAN_CUTS_H
#define PZ_SOKOBAN_CUTS_H

#include "core/heap.h"
#include "core/random.h"
#include "sokoban/board/search_direction.h"

/* About the work of a pz_cut_part that fails. */
enum { CUTTING_WORK_PER_SQUARE = 600 };

typedef struct {
    pz_arena *arena;
    const search_direction *forward;
    int (*linked)[DIRECTIONS]; /* by square: where a push leads or comes from; else the square */
    float *heat, *next_heat;   /* by square */
    pz_heap by_heat;
} cutter;

/* False if there is no memory. */
bool pz_cutter_open(cutter *c, pz_arena *arena, const search_direction *forward);

/* Sets `part` to a part around a random box that is off its goal. Both it and the rest have at
 * least two boxes. False if a few tries find none. */
bool pz_cut_part(cutter *c, pz_random *random, uint64_t *part);

#endif
