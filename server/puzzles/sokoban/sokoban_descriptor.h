/* What the Sokoban operations share. */
#ifndef PUZZLES_SOKOBAN_SOKOBAN_DESCRIPTOR_H
#define PUZZLES_SOKOBAN_SOKOBAN_DESCRIPTOR_H

#include "api/puzzle.h"
#include "puzzled/sokoban.h"

typedef struct {
    const pz_sokoban_level *level;
    pz_sokoban_options options;
} sokoban_puzzle;

extern const puzzle_descriptor SOKOBAN;

/* The descriptor's `draw` hook. */
bool draw_sokoban(picture *p, const void *puzzle, const user_solution *a);

extern const operation HINT, OPTIMIZE, CONVERT, GENERATE, LIST_MAPS, GET_MAP;

#endif
