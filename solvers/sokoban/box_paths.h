/* Everywhere that one box can be taken while the others stay put, by the fewest pushes. */
#ifndef PZ_SOKOBAN_BOX_PATHS_H
#define PZ_SOKOBAN_BOX_PATHS_H

#include "sokoban/position.h"

/* A cell for the box, with the sides of it that the player can then reach. */
typedef struct {
    int cell, pushes;
    int previous;      /* the stop before; the first stop is where the box stands */
    uint8_t direction; /* of the push from there */
    uint8_t sides;     /* a bit for each */
} box_placement;

typedef struct {
    pz_budget *budget;
    box_placement *placements; /* in order of pushes */
    int count;
    uint8_t *sides_seen; /* by cell; zeros between searches */
} box_paths;

/* Narrows a search. Start from {0}. */
typedef struct {
    const box_state_map *box_states;
    const int *potential; /* by their stances: allow only pushes that lower it by 1 */
    const uint64_t *ends; /* end at the first stop that is on one of these cells */

} path_limits;

bool pz_box_paths_open(box_paths *paths, pz_arena *arena, const board *b);

/* `p` needs its region. True if it came to one of the `ends`: that is then the last stop. */
bool pz_find_box_paths(box_paths *paths, const search_direction *sd, const position *p, int box,
                       path_limits limits);

/* How many groups the open sides of a cell make, by the eight cells round it alone. */
int pz_count_side_groups(const board *b, const uint64_t *open, int cell);

/* How many regions touch a cell that is not in `open`. `joined` has the sides that one of them
 * does. */
int pz_count_adjacent_regions(box_paths *paths, const board *b, uint64_t *open, int cell,
                              unsigned joined);

static inline int player_at_placement(const search_direction *sd, const box_placement *placement) {
    return player_before(sd, placement->cell, placement->direction);
}

#endif
