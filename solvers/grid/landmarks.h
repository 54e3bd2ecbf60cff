/* Lower bounds from the known costs to and from a few *landmarks*: no way from u to the goal is
 * cheaper than the difference of their costs from one. Each cell has a row of them, a cache line
 * long, and the bound is the greatest difference between two rows. More walls keep it true. */
#ifndef PZ_GRID_LANDMARKS_H
#define PZ_GRID_LANDMARKS_H

#include "grid/terrain.h"

enum { NARROW_COUNT = 32, WIDE_COUNT = 16 };

/* For small costs. A step between u and v counts cost(u) + cost(v), which is the same both ways. So
 * a way counts twice its cost, plus that of its first cell, less that of its last. */
typedef struct {
    uint16_t to[NARROW_COUNT];
} narrow_row;

/* For all other maps, and where 16 bits are too few: for each landmark the cost from it, and minus
 * the cost to it. */
typedef struct {
    float of[WIDE_COUNT];
} wide_row;

typedef unsigned narrow_bound_fn(const narrow_row *cell, const narrow_row *goal);
typedef float wide_bound_fn(const wide_row *cell, const wide_row *goal);

typedef struct {
    narrow_row *narrow; /* by cell; at most one of the two is there */
    wide_row *wide;
    double slack; /* by how much the rounding of floats may have raised a wide bound */
    narrow_bound_fn *narrow_bound;
    wide_bound_fn *wide_bound;
} landmarks;

/* Sets the two functions: vector code if that is wanted and the processor has it, else its twin. */
void pz_choose_bounds(landmarks *l, bool vectors);

/* The map needs its components. They are left out if they don't fit. False if the budget has
 * expired. */
bool pz_place_landmarks(pz_arena *arena, pz_grid_map *map);

/* The two cells must be in one component. Outside the largest, the rows are zeros. */
static inline double landmark_bound(const landmarks *l, const pz_grid *grid, pz_pos cell,
                                    pz_pos goal) {
    size_t from = grid_index(grid, cell);
    size_t to = grid_index(grid, goal);
    if (l->narrow) {
        return (l->narrow_bound(&l->narrow[from], &l->narrow[to]) - grid_cost(grid, cell) +
                grid_cost(grid, goal)) /
               2;
    }
    return l->wide ? l->wide_bound(&l->wide[from], &l->wide[to]) - l->slack : 0;
}

#endif
