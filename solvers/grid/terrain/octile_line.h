/* Paths as straight runs. A run is any number of equal steps, and a list of cells can give a path
 * by the ends of its runs alone.
 *
 * The octile line between two cells is a diagonal run and then a straight one. Where it meets no
 * wall it is a shortest path on uniform terrain. Jump point search and the subgoal graph build
 * their paths from such lines. */
#ifndef PZ_GRID_OCTILE_LINE_H
#define PZ_GRID_OCTILE_LINE_H

#include "grid/terrain/step_planes.h"

/* How many steps the line from one cell to another has. */
static inline int octile_steps(pz_pos from, pz_pos to) {
    return max_int(abs(to.row - from.row), abs(to.col - from.col));
}

/* The first step of the line. */
static inline pz_pos step_towards(pz_pos from, pz_pos to) {
    return (pz_pos){sign_of(to.row - from.row), sign_of(to.col - from.col)};
}

/* Where the line's diagonal run ends. */
static inline pz_pos octile_corner(pz_pos from, pz_pos to) {
    int steps = min_int(abs(to.row - from.row), abs(to.col - from.col));
    return after_steps(from, step_towards(from, to), steps);
}

/* Whether every step of a run is legal. Its ends must be inside the grid, and may be one cell. */
static inline bool is_legal_run(const step_planes *planes, pz_pos from, pz_pos to) {
    int steps = octile_steps(from, to);
    return count_legal_steps(planes, from, heading_of_step(step_towards(from, to)), steps) >= steps;
}

static inline bool is_legal_octile_line(const step_planes *planes, pz_pos from, pz_pos to) {
    pz_pos corner = octile_corner(from, to);
    return is_legal_run(planes, from, corner) && is_legal_run(planes, corner, to);
}

/* Extends a path from its last cell by the ends of the line's runs. If `reversed`, it is the line
 * from `to` walked backward. False when the budget refuses the memory. */
static inline bool append_octile_line(pz_arena *arena, cell_list *path, pz_pos to, bool reversed) {
    if (!PZ_RESERVE(arena, path, 2)) {
        return false;
    }
    pz_pos from = path->items[path->count - 1];
    pz_pos corner = reversed ? octile_corner(to, from) : octile_corner(from, to);
    /* A run of no steps is written, but not counted: a branch would be hard to predict. */
    path->items[path->count] = corner;
    path->count += cell_key(corner) != cell_key(from);
    path->items[path->count] = to;
    path->count += cell_key(to) != cell_key(corner);
    return true;
}

/* Fills in the cells of the runs that follow index `first` of a path, which is in the budget's
 * `kept` arena. False if the budget stops it. */
bool pz_expand_runs(pz_budget *budget, cell_list *path, size_t first);

#endif
