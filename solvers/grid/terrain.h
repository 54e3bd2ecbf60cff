/* What the grid engines share. */
#ifndef PZ_GRID_TERRAIN_H
#define PZ_GRID_TERRAIN_H

#include "core/budget_internal.h"
#include "core/frame.h"
#include "core/result_builder.h"
#include "core/state_table.h"
#include "grid/cells.h"

static inline uint64_t cell_key(pz_pos cell) {
    return (uint64_t)(uint32_t)cell.row << 32 | (uint32_t)cell.col;
}

static inline pz_pos cell_of_key(uint64_t key) {
    return (pz_pos){(int)(key >> 32), (int)(uint32_t)key};
}

/* The bits of doubles that are not negative sort as the doubles do. */
static inline uint64_t priority_of(double cost) {
    uint64_t bits = 0;
    memcpy(&bits, &cost, sizeof bits);
    return bits;
}

/* A set of cells that costs nothing while it is empty. Start from {0}. */
bool pz_cell_set_open(pz_state_table *set, pz_arena *arena, const pz_pos *cells, size_t count);

static inline bool cell_set_has(const pz_state_table *set, pz_pos cell) {
    uint64_t key = cell_key(cell);
    return set->count > 0 && state_find(set, &key, state_hash(set, &key)) != NO_STATE;
}

/* The ground as one query's mover finds it. */
typedef struct {
    pz_grid grid; /* a copy, where a wide mover or blocked cells have been drawn into it */
    pz_state_table blocked; /* those that have not */
    pz_diagonal diagonal;

    /* Of the open cells; set by pz_survey. They may be those of a grid with fewer walls. */
    double least, greatest;
    bool whole;
} terrain;

/* With `may_copy`, blocked cells are drawn into a copy, on which every engine works. */
bool pz_terrain_open(terrain *t, pz_arena *arena, const pz_grid *grid, const pz_grid_query *query,
                     bool may_copy);

/* False if the budget stops it. If a cost is out of range, `greatest` is no valid cost either. */
bool pz_survey(terrain *t, pz_budget *budget);

/* Points the grid at a copy of its costs. */
bool pz_copy_grid(pz_arena *arena, pz_grid *grid);

/* Neither legal nor with a code, if the budget stops it. */
pz_replay pz_replay_on(pz_budget *budget, const terrain *t, const pz_grid_query *query,
                       const pz_pos *path, size_t path_length);

/* Why a grid, or some cell of a list, is no puzzle; with no `code` if they are. */
pz_reason pz_check_grid(const pz_grid *grid, const pz_pos *cells, size_t count);

static inline double cost_at(const terrain *t, pz_pos cell) {
    return grid_holds(&t->grid, cell) && !cell_set_has(&t->blocked, cell)
               ? grid_cost(&t->grid, cell)
               : 0;
}

static inline bool lets_pass(pz_diagonal rule, int open_sides) {
    return open_sides >= (int)PZ_DIAGONAL_ALWAYS - (int)rule;
}

/* Sets the cost of each neighbour that a step can enter, and 0 for the others. Returns the number
 * of headings. */
static inline int look_around(const terrain *t, pz_pos cell, double costs[HEADINGS]) {
    for (int heading = 0; heading < DIRECTIONS; heading++) {
        costs[heading] = cost_at(t, step_from(cell, heading));
    }
    if (t->diagonal == PZ_DIAGONAL_NEVER) {
        return DIRECTIONS;
    }
    for (int side = 0; side < DIRECTIONS; side++) {
        bool passes = lets_pass(t->diagonal, (costs[side] > 0) + (costs[(side + 1) & 3] > 0));
        costs[DIRECTIONS + side] = passes ? cost_at(t, step_from(cell, DIRECTIONS + side)) : 0;
    }
    return HEADINGS;
}

static inline double step_cost(double entered, int heading) {
    return heading < DIRECTIONS ? entered : SQRT_2 * entered;
}

/* The length of the shortest way where there are no walls. */
static inline double open_distance(pz_diagonal rule, int rows, int cols) {
    return rule == PZ_DIAGONAL_NEVER ? rows + cols
                                     : max_int(rows, cols) + (SQRT_2 - 1) * min_int(rows, cols);
}

/* The bucket engines keep a byte for each cell. Up to MAX_SMALL_COST it is the cell's cost. */
enum { MAX_SMALL_COST = 251 };

static inline bool has_small_costs(const terrain *t) {
    return t->diagonal == PZ_DIAGONAL_NEVER && t->whole && t->greatest <= MAX_SMALL_COST;
}

static inline bool suits_jump_points(const terrain *t) {
    return t->diagonal == PZ_DIAGONAL_BOTH_SIDES_OPEN && t->least == t->greatest;
}

typedef struct {
    pz_arena *arena;
    const terrain *terrain;
    const pz_grid_map *map; /* NULL unless its tables hold for this terrain */
    pz_pos start;
    const pz_pos *goals; /* those that are open */
    size_t goal_count;
    bool lists_explored;

    /* Kept by the budget. */
    cell_list explored;
    cell_list path; /* once found, from its end back to the start */
    double cost;
} grid_search;

static inline bool note_explored(grid_search *s, pz_pos cell) {
    return !s->lists_explored || s->explored.count >= PZ_GRID_MAX_EXPLORED ||
           PZ_APPEND(&s->arena->budget->kept, &s->explored, cell);
}

/* Sets the path, given the heading by which each cell was entered. */
typedef int heading_into(const void *engine, pz_pos cell);

static inline search_end trace_back(grid_search *s, pz_pos end, heading_into *heading_of,
                                    const void *engine) {
    pz_budget *budget = s->arena->budget;
    for (pz_pos cell = end;; cell = step_from(cell, opposite(heading_of(engine, cell)))) {
        if (!pz_spend(budget, 2) || !PZ_APPEND(&budget->kept, &s->path, cell)) {
            return SEARCH_STOPPED;
        }
        if (same_cell(cell, s->start)) {
            return SEARCH_FOUND;
        }
    }
}

/* Any terrain, and any number of goals. */
search_end pz_grid_astar(grid_search *search);

/* Goes as near to any of `goals` as can be, by Manhattan distance and then by cost. */
search_end pz_grid_approach(grid_search *search, const pz_pos *goals, size_t count);

/* The others take one goal, which is not the start, and a terrain with nothing in `blocked`. */

/* Small costs. */
search_end pz_grid_push_once(grid_search *search);

/* Small costs, on a map with narrow landmarks. */
search_end pz_grid_landmark_search(grid_search *search);

/* A terrain that suits jump points. */
search_end pz_grid_jump_points(grid_search *search);

#endif
