/* What the grid engines share. */
#ifndef PZ_GRID_GRID_H
#define PZ_GRID_GRID_H

#include "core/arena.h"
#include "core/frame.h"
#include "core/result.h"
#include "puzzled/grid.h"

/* An engine keeps a byte for each cell of the frame. Up to MAX_SMALL_COST the byte is the engine's
 * own; a cell it has reached holds ENTERED_BY plus the direction of the step into it. */
enum { MAX_SMALL_COST = 251, ENTERED_BY = 252 };

typedef struct {
    pz_arena *arena;
    const pz_grid *grid;
    pz_frame frame;
    pz_pos start, goal;
    double least_cost, greatest_cost; /* of the open cells */
    uint8_t *marks;                   /* starts as zeros */
    double cost;                      /* once found */
} grid_search;

static inline double grid_cost(const pz_grid *grid, pz_pos cell) {
    size_t index = (size_t)cell.row * (size_t)grid->cols + (size_t)cell.col;
    return grid->costs ? grid->costs[index] : grid->byte_costs[index];
}

static inline bool grid_holds(const pz_grid *grid, pz_pos cell) {
    return cell.row >= 0 && cell.row < grid->rows && cell.col >= 0 && cell.col < grid->cols;
}

static inline bool is_valid_cost(double cost) {
    return cost >= 0 && cost <= PZ_GRID_MAX_COST;
}

/* Any costs. */
search_end pz_grid_astar(grid_search *search);

/* Whole costs up to MAX_SMALL_COST. */
search_end pz_grid_push_once(grid_search *search);

#endif
