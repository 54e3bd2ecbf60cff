/* The cells of a pz_grid: their numbers, their costs, and the eight steps between them. Every file
 * of the grid solver and of its readers uses these helpers. */
#ifndef PZ_GRID_CELLS_H
#define PZ_GRID_CELLS_H

#include <string.h>

#include "core/budget_internal.h"
#include "core/direction.h"
#include "puzzled/grid.h"

#define SQRT_2 1.4142135623730951

/* A heading is one of the four directions, or a diagonal: heading 4 + d lies between direction d
 * and the next direction clockwise. */
enum { HEADINGS = 8, NO_HEADING = HEADINGS };

static inline int heading_of(pz_heading heading) {
    return heading == PZ_HEADING_NONE ? NO_HEADING : (int)heading - 1;
}

typedef PZ_ARRAY(pz_pos) cell_list;

/* What a step on a heading adds to a cell. */
static inline pz_pos step_of(int heading) {
    static const pz_pos STEPS[HEADINGS] = {{0, -1},  {-1, 0}, {0, 1}, {1, 0},
                                           {-1, -1}, {-1, 1}, {1, 1}, {1, -1}};
    return STEPS[heading];
}

/* The inverse of step_of. */
static inline int heading_of_step(pz_pos step) {
    static const uint8_t BY_ROW_AND_COLUMN[3][3] = {{4, UP, 5}, {LEFT, 0, RIGHT}, {7, DOWN, 6}};
    return BY_ROW_AND_COLUMN[step.row + 1][step.col + 1];
}

/* Where so many equal steps lead. It may lie outside the grid. */
static inline pz_pos after_steps(pz_pos cell, pz_pos step, int count) {
    return (pz_pos){cell.row + count * step.row, cell.col + count * step.col};
}

/* The neighbour of `cell` on that heading. It may lie outside the grid. */
static inline pz_pos step_from(pz_pos cell, int heading) {
    return after_steps(cell, step_of(heading), 1);
}

/* The number of a cell, counting row after row. */
static inline size_t grid_index(const pz_grid *grid, pz_pos cell) {
    return (size_t)cell.row * (size_t)grid->cols + (size_t)cell.col;
}

/* How many cells the grid has. */
static inline size_t grid_cells(const pz_grid *grid) {
    return (size_t)grid->rows * (size_t)grid->cols;
}

/* The cost of a cell that is inside the grid. */
static inline double grid_cost(const pz_grid *grid, pz_pos cell) {
    return pz_grid_cost(grid, grid_index(grid, cell));
}

/* Whether the cell is inside the grid. */
static inline bool grid_holds(const pz_grid *grid, pz_pos cell) {
    return (unsigned)cell.row < (unsigned)grid->rows && (unsigned)cell.col < (unsigned)grid->cols;
}

/* Whether a cell may have this cost. NaN is not valid. */
static inline bool is_valid_cost(double cost) {
    return cost >= 0 && cost <= PZ_GRID_MAX_COST;
}

/* Whether a cost is above 0, but too small to compute with. */
static inline bool is_tiny_cost(double cost) {
    return cost > 0 && cost < PZ_GRID_MIN_COST;
}

static inline bool fits_a_byte(double cost) {
    return cost >= 0 && cost <= UINT8_MAX && cost == (uint8_t)cost;
}

/* A cell as one word, for hash tables and heaps. */
static inline uint64_t cell_key(pz_pos cell) {
    return (uint64_t)(uint32_t)cell.row << 32 | (uint32_t)cell.col;
}

/* The inverse of cell_key. */
static inline pz_pos cell_of_key(uint64_t key) {
    return (pz_pos){(int)(key >> 32), (int)(uint32_t)key};
}

/* Probes a hash table whose 2^slot_bits slots each hold 0, or 1 + an index of `items`. Each item
 * starts with its cell. Returns the slot that has the cell, or the empty one where it would go. */
static inline uint32_t *cell_slot(uint32_t *slots, int slot_bits, const void *items,
                                  size_t item_size, pz_pos cell) {
    size_t at = cell_key(cell) * UINT64_C(0x9E3779B97F4A7C15) >> (64 - slot_bits);
    while (slots[at] &&
           !same_cell(*(const pz_pos *)((const char *)items + (slots[at] - 1) * item_size), cell)) {
        at = (at + 1) & (((size_t)1 << slot_bits) - 1);
    }
    return &slots[at];
}

/* A cost as a heap priority: the bits of doubles that are not negative sort as the doubles do. */
static inline uint64_t priority_of(double cost) {
    uint64_t bits = 0;
    memcpy(&bits, &cost, sizeof bits);
    return bits;
}

/* The inverse of priority_of. */
static inline double cost_of_priority(uint64_t priority) {
    double cost = 0;
    memcpy(&cost, &priority, sizeof cost);
    return cost;
}

/* fmin and fmax for numbers that are not NaN. Unlike those, they compile to one instruction. */
static inline double min_double(double a, double b) {
    return a < b ? a : b;
}

static inline double max_double(double a, double b) {
    return a > b ? a : b;
}

/* -1, 0 or 1. */
static inline int sign_of(int value) {
    return (value > 0) - (value < 0);
}

#endif
