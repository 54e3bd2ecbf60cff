/* Random PuzzleScript games, with one small level each. */
#ifndef RANDOM_GAME_H
#define RANDOM_GAME_H

#include "puzzled/puzzlescript.h"
#include "unit.h"

typedef struct {
    char text[8192];
    pz_puzzlescript_level level;
} random_game;

/* Makes games until one compiles, under `budget`. Its level has at most `longest_side` cells a
 * side, and any feature of the language may be in its rules. Chance takes its first choice, as
 * where it only decorates. */
void make_random_game(random_game *game, pz_random *random, int longest_side);

#endif
