/* The simple subgoal graph of uniform terrain (Uras, Koenig and Hernandez, 2013). map_hierarchy.c
 * contracts it in place of the far larger graph of all cells.
 *
 * A subgoal is an open cell diagonally next to the convex corner of a wall. Between any two cells
 * there is a shortest path that is either one open octile line, or bends only at subgoals, each
 * directly reachable from the one before: by octile lines that meet no wall and no other subgoal.
 */
#ifndef PZ_GRID_HIERARCHY_SUBGOALS_H
#define PZ_GRID_HIERARCHY_SUBGOALS_H

#include "grid/terrain/bit_planes.h"

typedef struct {
    bit_planes open;
    bit_planes plain; /* the open cells that are not subgoals */
} subgoal_planes;

/* Counts the subgoals of a grid. */
size_t pz_count_subgoals(const bit_planes *open, const pz_grid *grid);

/* Makes `plain` from `open`. False if the budget stops it. */
bool pz_find_subgoals(subgoal_planes *planes, pz_arena *arena, const pz_grid *grid);

static inline bool is_subgoal(const subgoal_planes *planes, pz_pos cell) {
    return is_open_bit(&planes->open, cell.row, cell.col) &&
           !is_open_bit(&planes->plain, cell.row, cell.col);
}

/* Sets `found` to the subgoals that are directly reachable from an open cell. False if the budget
 * stops it. */
bool pz_find_direct_subgoals(const subgoal_planes *planes, pz_arena *arena, pz_pos from,
                             cell_list *found);

#endif
