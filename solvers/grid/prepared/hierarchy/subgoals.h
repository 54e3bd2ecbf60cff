/* The simple subgoal graph of uniform terrain (Uras, Koenig and Hernandez, 2013). map_hierarchy.c
 * contracts it in place of the far larger graph of all cells.
 *
 * A subgoal is an open cell at which a path may have to bend round the convex corner of a wall. It
 * is diagonally next to that wall, or beside it if steps may cut corners. Between any two cells
 * there is a shortest path that is either one legal octile line, or bends only at subgoals, each
 * directly reachable from the one before: by octile lines that meet no wall and no other subgoal.
 */
#ifndef PZ_GRID_HIERARCHY_SUBGOALS_H
#define PZ_GRID_HIERARCHY_SUBGOALS_H

#include "grid/terrain/step_planes.h"
#include "grid/terrain/terrain.h"

/* The sets of bits are laid out as `steps` is. */
typedef struct {
    step_planes steps;
    uint8_t *subgoals;

    /* In the plane of a diagonal heading, the cells from which a straight run leads to a subgoal:
     * [0] has them for the direction before that heading, and [1] for the one after it. */
    uint8_t *in_sight[2];
} subgoal_planes;

/* Counts the subgoals of a terrain with these open cells. */
size_t pz_count_subgoals(const terrain *t, const bit_planes *open);

/* Makes the planes in the budget's `kept` arena, and lists the subgoals in `scratch`, with those
 * that are near each other mostly close together. False if the budget stops it. */
bool pz_find_subgoals(subgoal_planes *planes, const terrain *t, const bit_planes *open,
                      pz_arena *scratch, cell_list *subgoals);

/* Makes later scans pass over dead ends: the lines beside a diagonal on which every corner faces
 * that diagonal, as the stairs of a slanting wall do. Most subgoals in sight are such. The graph
 * needs its arcs to them, but the two ends of a path do not: unless the octile line from one of
 * them is legal, some shortest path still joins subgoals that their scans find. It does nothing
 * where steps may cut corners. False if the budget stops it. */
bool pz_overlook_dead_ends(const subgoal_planes *planes, const terrain *t, const bit_planes *open,
                           pz_budget *budget, const cell_list *subgoals);

/* Frees the planes, even if they are unfinished. */
void pz_release_subgoals(subgoal_planes *planes, pz_budget *budget);

static inline bool is_subgoal(const subgoal_planes *planes, pz_pos cell) {
    return bits_from(planes->subgoals, bit_of_cell(&planes->steps, RIGHT, cell)) & 1;
}

/* Sets `found` to the subgoals that are directly reachable from an open cell, and perhaps a few
 * others to which its octile line is legal. False if the budget stops it. */
bool pz_find_direct_subgoals(const subgoal_planes *planes, pz_arena *arena, pz_pos from,
                             cell_list *found);

#endif
