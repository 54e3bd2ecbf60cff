/* The player's shortest walks between pushes. The one-box engine measures walks with it, and
 * every solution is turned from a list of pushes into LURD text here. It works on the level's
 * own cells, not on a board. */
#ifndef PZ_SOKOBAN_WALK_FINDER_H
#define PZ_SOKOBAN_WALK_FINDER_H

#include "sokoban/level/level.h"

/* One push: the box on `box`, an index into the level's frame, moves one cell. */
typedef struct {
    int box, direction;
} push;

typedef PZ_ARRAY(push) push_list;

typedef struct {
    pz_arena *arena;
    const pz_sokoban_level *level;
    uint32_t *marks; /* by cell: which search reached it, from which end, by which step */
    int *queues[2];
    uint32_t first_mark; /* the lowest mark of the current search */
    int met[2];          /* the adjacent cells where its two halves met */
} walk_finder;

#define OBSTACLE UINT32_MAX

enum { NO_WALK = -1 };

/* Allocates a finder whose only obstacles are the walls. False if there is no memory. */
bool pz_walk_finder_open(walk_finder *walks, pz_arena *arena, const pz_sokoban_level *level);

/* Adds or removes an obstacle. */
static inline void walk_finder_set_box(walk_finder *walks, int cell, bool present) {
    walks->marks[cell] = present ? OBSTACLE : 0;
}

/* The fewest steps between two free cells, or NO_WALK. */
int pz_walk_length(walk_finder *walks, int from, int to);

/* Plays the pushes from the start of the level, with a shortest walk before each, and returns
 * the LURD text. The budget owns the text; NULL if the budget stops the work. The text ends
 * before a push that the player can't reach, so that the final replay rejects it. */
const char *pz_write_lurd(walk_finder *walks, const push_list *pushes);

/* Appends the pushes of legal moves, whose capitals are the pushes. False without memory. */
bool pz_read_pushes(pz_arena *arena, const pz_sokoban_level *level, const char *lurd,
                    push_list *pushes);

#endif
