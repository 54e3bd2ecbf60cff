/* Macro moves: every place to which one box can be pushed or pulled while the other boxes stay
 * where they are, each by the fewest pushes. The engines that move a box many cells in one step
 * call it, and so does the code that turns such steps back into single pushes. */
#ifndef PZ_SOKOBAN_BOX_PATHS_H
#define PZ_SOKOBAN_BOX_PATHS_H

#include "sokoban/board/obstacles.h"
#include "sokoban/board/position.h"

/* A cell that the box can reach, with the sides of it that the player can then walk to. */
typedef struct {
    int cell, pushes;
    int previous;      /* the index of the placement one push earlier; 0 is where the box starts */
    uint8_t direction; /* of the push from that placement */
    uint8_t sides;     /* a bit for each direction */
} box_placement;

typedef struct {
    pz_budget *budget;
    box_placement *placements; /* in order of pushes */
    int count;
    uint8_t *sides_seen; /* by cell; zeros between searches */
    obstacle_graph obstacles;
} box_paths;

/* Optional limits on a search. Zero the members that are not wanted. */
typedef struct {
    const box_state_map *box_states;
    const int *potential;      /* by box state: allow only pushes that lower it by 1 */
    const uint8_t *directions; /* by cell: a bit for each direction in which the box may leave it */
    const uint64_t *ends;      /* stop at the first placement on one of these cells */

} path_limits;

/* Allocates the scratch for searches on a board. False if there is no memory. */
bool pz_box_paths_open(box_paths *paths, pz_arena *arena, const board *b);

/* Fills `paths` with the placements of `box`. `p` needs its region. True if the box reached one
 * of `limits.ends`, which is then the last placement. */
bool pz_find_box_paths(box_paths *paths, const search_direction *sd, const position *p, int box,
                       path_limits limits);

/* The number of groups that the open sides of a cell form, if only the eight cells around it may
 * join them. More than one means that a box there blocks a passage. */
int pz_count_side_groups(const board *b, const uint64_t *open, int cell);

/* The number of regions adjacent to `cell`, which is not in `open`. `joined` has the sides that
 * are known to lie in one region, or is 0. */
int pz_count_adjacent_regions(box_paths *paths, const board *b, uint64_t *open, int cell,
                              unsigned joined);

/* Where the player stands once the box has arrived. */
static inline int player_at_placement(const search_direction *sd, const box_placement *placement) {
    return player_before(sd, placement->cell, placement->direction);
}

#endif
