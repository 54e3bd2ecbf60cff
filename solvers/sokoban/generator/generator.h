/* The steps of making a level. */
#ifndef PZ_SOKOBAN_GENERATOR_H
#define PZ_SOKOBAN_GENERATOR_H

#include "core/random.h"
#include "sokoban/level.h"

enum { SKETCH_SIDE = PZ_SOKOBAN_MAX_GENERATED_SIDE };

/* A level in the making, as lines of xsb with '-' for floor. */
typedef struct {
    int rows, cols;
    char cells[SKETCH_SIDE][SKETCH_SIDE + 1];
} sketch;

static inline char *sketch_cell(sketch *s, pz_pos cell) {
    return &s->cells[cell.row][cell.col];
}

/* NULL when the budget refuses. */
const pz_sokoban_level *pz_level_of_sketch(pz_budget *budget, const sketch *s);

/* Draws a room with its boxes on their goals. False if it came out poor: try again. */
bool pz_draw_room(pz_random *d, const pz_sokoban_order *order, int most_floor, sketch *s);

/* Pulls the boxes off their goals, for up to `pulls` pulls, keeping `width` positions at each
 * depth. False if not all came off, or the budget stopped it. */
bool pz_scramble(pz_budget *budget, pz_random *d, int pulls, size_t width, sketch *s);

#endif
