/* What generators of maps share. Such a generator draws a map and its goal, finds the cost from
 * every cell, and then chooses a start whose cost is in the range. If every cell is too cheap, its
 * next map is rougher. */
#ifndef PZ_PLAY_WALLS_H
#define PZ_PLAY_WALLS_H

#include "core/arena.h"
#include "core/frame.h"
#include "core/random.h"
#include "puzzled/generate.h"

enum { MAX_ROUGHNESS = 20, MAP_CANDIDATES = 400 };

static inline bool is_generated_size(int rows, int cols) {
    return min_int(rows, cols) >= PZ_MIN_GENERATED_SIDE &&
           max_int(rows, cols) <= PZ_MAX_GENERATED_SIDE;
}

/* Draws lines of wall that leave all the open cells connected: a few at roughness 0, and a maze at
 * the most. Returns 1 for each open cell, by frame index; NULL if there is no memory. */
uint8_t *pz_draw_walls(pz_arena *arena, pz_random *random, const pz_frame *frame, int roughness);

/* The frame index of a random open cell. */
int pz_random_open_cell(pz_random *random, const pz_frame *frame, const uint8_t *open);

/* A random index among those whose merit is within a third of the highest; -1 if none is above 0.
 */
int pz_choose_among_best(pz_random *random, const int *merits, int count);

/* The roughness for the draw's next map, and what a map's costliest cell does to it. */
static inline int roughness_of(const pz_draw *draw) {
    return (int)draw->notes[0];
}

static inline void steer_roughness(pz_draw *draw, double highest_cost) {
    draw->notes[0] += highest_cost < draw->options.min_cost && draw->notes[0] < MAX_ROUGHNESS;
}

/* Writes a symbol for each cell, by frame index, as lines. NULL if there is no memory. */
const char *pz_map_text(pz_arena *arena, const pz_frame *frame, const char *symbols);

#endif
