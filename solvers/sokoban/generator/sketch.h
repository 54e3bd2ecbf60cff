/* A sketch is a level that is still being generated. generate.c has room.c draw one, has scramble.c
 * move its boxes off their goals, and then reads it as a level. */
#ifndef PZ_SOKOBAN_GENERATOR_SKETCH_H
#define PZ_SOKOBAN_GENERATOR_SKETCH_H

#include "core/random.h"
#include "sokoban/level/level.h"

enum { SKETCH_SIDE = PZ_SOKOBAN_MAX_GENERATED_SIDE };

/* Its cells are characters of xsb, with '-' for floor. */
typedef struct {
    int rows, cols;
    char cells[SKETCH_SIDE][SKETCH_SIDE + 1];
} sketch;

static inline char *sketch_cell(sketch *s, pz_pos cell) {
    return &s->cells[cell.row][cell.col];
}

/* Reads a sketch as a level. Returns NULL if the budget stops it. */
const pz_sokoban_level *pz_level_of_sketch(pz_budget *budget, const sketch *s);

/* Draws a random room, with the player in it and every box
 * on a goal. Returns false if the room came out too small, and the caller should try again. */
bool pz_draw_room(pz_random *random, const pz_sokoban_generator_options *options, sketch *s);

/* Moves the boxes off their goals by up to `pulls` pulls, found by a beam search that keeps
 * `beam_width` positions at each depth. Returns false if it found no position with every box off
 * the goals, or if the budget stopped it. */
bool pz_scramble(pz_budget *budget, pz_random *random, int pulls, size_t beam_width, sketch *s);

/* pz_sokoban_generate with only some of the solver's USE_* parts, which changes no level. */
pz_sokoban_generated pz_generate_by_parts(pz_budget *budget,
                                          const pz_sokoban_generator_options *options,
                                          unsigned parts);

#endif
