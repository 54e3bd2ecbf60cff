/* Lower bounds for A* from landmarks (ALT: Goldberg and Harrelson, 2005). A landmark is a cell
 * whose cost to and from every other cell is stored. By the triangle inequality, no path from a
 * cell to the goal is cheaper than the difference between their costs from a landmark. Each cell
 * has a row of such costs, one cache line long, and the bound is the greatest difference between
 * two rows. It stays true when costs rise or walls are added. */
#ifndef PZ_GRID_LANDMARKS_H
#define PZ_GRID_LANDMARKS_H

#include "grid/terrain/components.h"

enum { NARROW_COUNT = 32, WIDE_COUNT = 16, LANDMARK_ROW_BYTES = 64 };

/* For small costs: 32 landmarks of 16 bits. The entries are lengths in which a step between u and v
 * counts cost(u) + cost(v). That is the same both ways, so a landmark needs only one entry. The
 * length of a path is twice its cost, plus the cost of its first cell, less that of its last. */
typedef struct {
    uint16_t length[NARROW_COUNT];
} narrow_row;

/* For other costs: 8 landmarks, each with the cost from it and minus the cost to it. They are
 * counted in whole units, with each step rounded down. Rounding the steps, and not the sums, keeps
 * the bound consistent, so that A* never has to expand a cell twice. */
typedef struct {
    int32_t units[WIDE_COUNT];
} wide_row;

typedef unsigned narrow_bound_fn(const narrow_row *cell, const narrow_row *goal);
typedef int32_t wide_bound_fn(const wide_row *cell, const wide_row *goal);

/* Rows outside the largest component are zeros. */
typedef struct {
    narrow_row *narrow; /* by cell; at most one of the two is there */
    wide_row *wide;
    double unit; /* of the wide rows */
    narrow_bound_fn *narrow_bound;
    wide_bound_fn *wide_bound;
} landmarks;

/* Chooses the landmarks and fills in the rows, in the budget's `kept` arena. False if the budget
 * stops it, if a length does not fit a narrow row, or if the ground is too open for wide ones to
 * help. */
bool pz_place_landmarks(pz_budget *budget, const terrain *t, const components *connected,
                        landmarks *table);

/* Sets the two functions: to AVX2 code if that is wanted and the processor has it, else to portable
 * code. The tests run both. It is defined in landmark_bounds.c. */
void pz_choose_bounds(landmarks *l, bool vectors);

/* How many landmarks the table has. */
static inline int landmark_count(const landmarks *l) {
    if (l->narrow) {
        return NARROW_COUNT;
    }
    return l->wide ? WIDE_COUNT / 2 : 0;
}

/* A lower bound on the cost from `cell` to `goal`, which must be in the same component. */
static inline double landmark_bound(const landmarks *l, const pz_grid *grid, pz_pos cell,
                                    pz_pos goal) {
    size_t from = grid_index(grid, cell);
    size_t to = grid_index(grid, goal);
    if (l->narrow) {
        unsigned length = l->narrow_bound(&l->narrow[from], &l->narrow[to]);
        return (length - grid_cost(grid, cell) + grid_cost(grid, goal)) / 2;
    }
    return l->wide_bound(&l->wide[from], &l->wide[to]) * l->unit;
}

#endif
