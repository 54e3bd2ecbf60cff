/* Small random Sokoban levels, and a search that knows nothing but the rules. */
#ifndef UNIT_SMALL_LEVEL_H
#define UNIT_SMALL_LEVEL_H

#include "unit.h"

/* At most 64 cells, so a set of them is a word. There is no border: outside is wall. */
typedef struct {
    int rows, cols;
    uint64_t floor, goals, boxes;
    int player;
} small_level;

/* Open rooms and tunnels alike. Most are made by pulling boxes off their goals, and so can be
 * solved; in the rest one box or all are then dropped at random. */
small_level random_level(pz_random *random, int boxes);

/* One of the 8 rotations and mirrorings. */
small_level turned_level(const small_level *l, int symmetry);

/* In xsb, in the test's budget. */
const char *level_text(const small_level *l);
const pz_sokoban_level *level_of(const small_level *l);

/* Plays a letter of LURD that is known to be legal. */
void play_letter(small_level *l, char letter);

typedef struct {
    int moves, pushes; /* -1 where there is no solution */
} plain_answer;

/* The fewest moves; or the fewest pushes, and of those the fewest moves. */
plain_answer plain_search(const small_level *l, pz_objective objective);

#endif
