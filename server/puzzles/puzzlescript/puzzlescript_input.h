/* Reads a PuzzleScript game and one of its levels from a request. A request compiles its game at
 * most once, however many items it has. */
#ifndef PUZZLES_PUZZLESCRIPT_INPUT_H
#define PUZZLES_PUZZLESCRIPT_INPUT_H

#include "puzzles/puzzlescript/game_cache.h"

typedef struct {
    const compiled_game *compiled;
    pz_puzzlescript_level level;
    pz_puzzlescript_options options;
} puzzlescript_puzzle;

/* In the order of pz_aim. */
extern const char *const AIM_NAMES[];

/* The game that the call has already read; NULL if it has read none, or one with errors. */
const compiled_game *game_of(const call *c);

/* Reads `game`, and `index` or `level`. A game of chance is refused, unless the call's
 * `board_is_enough`. False on failure. */
bool read_game_and_level(call *c, puzzlescript_puzzle *puzzle);

/* The descriptor's `read`, `find_boards` and `read_shared`. */
const void *read_puzzlescript(call *c);
bool find_levels(call *c, pz_text text, pz_collection *collection);
bool read_shared_game(call *c);

#endif
