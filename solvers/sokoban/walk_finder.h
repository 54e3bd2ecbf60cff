/* The player's shortest walks between pushes, and the LURD text that they make. */
#ifndef PZ_SOKOBAN_WALK_FINDER_H
#define PZ_SOKOBAN_WALK_FINDER_H

#include "sokoban/level.h"

/* The box on `box`, a cell of the level's frame, moves one cell. */
typedef struct {
    int box, direction;
} push;

typedef PZ_ARRAY(push) push_list;

typedef struct {
    pz_arena *arena;
    const pz_sokoban_level *level;
    uint32_t *marks; /* which walk reached each cell, from which end, and by which step */
    int *queues[2];
    uint32_t first_mark; /* of the present walk */
    int met[2];          /* the neighbouring cells where its two halves met */
} walk_finder;

#define OBSTACLE UINT32_MAX

enum { NO_WALK = -1 };

/* It starts with the walls as its only obstacles. */
bool pz_walk_finder_open(walk_finder *walks, pz_arena *arena, const pz_sokoban_level *level);

static inline void walk_finder_set_box(walk_finder *walks, int cell, bool present) {
    walks->marks[cell] = present ? OBSTACLE : 0;
}

/* The fewest steps between two free cells, or NO_WALK. */
int pz_walk_length(walk_finder *walks, int from, int to);

/* Plays the pushes from the start of the level. The text is kept by the budget; NULL if that stops
 * it. A push that can't be reached ends the text, for the replay to find. */
const char *pz_write_lurd(walk_finder *walks, const push_list *pushes);

#endif
