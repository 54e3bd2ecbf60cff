/* A terrain is the grid as one query sees it: the costs, the cells that differ from them for this
 * query, and its rules of movement. Every search engine reads costs and neighbours through it.
 * move_rules.h adds links, one-way cells and turns. */
#ifndef PZ_GRID_TERRAIN_H
#define PZ_GRID_TERRAIN_H

#include "grid/terrain/cell_values.h"
#include "grid/terrain/hexagons.h"

/* Which way a mover faces. With {0}, its next step pays for no turn. */
typedef struct {
    pz_heading heading;
    double turn_limit; /* if above 0, its next turn costs at most this much */
} facing;

static inline facing facing_on(int heading) {
    return (facing){.heading = (pz_heading)(heading + 1)};
}

typedef struct {
    pz_grid grid;
    pz_diagonal diagonal;
    pz_hex hex;
    const struct passages *passages; /* NULL without links and one-way cells */
    double turn_cost;
    facing facing; /* at the start */

    /* Cells whose costs replace the grid's: a map's edits, and a query's `changes` and `blocked`.
     * Keeping them apart means that a query need not copy the grid. */
    cell_values changes;
    bool lowers_a_cost; /* some change may make a path cheaper; opening a wall counts */
    bool opens_a_wall;
    bool lowers_again; /* the latest pz_change_terrain made some cell cheaper than it found it */

    /* No open cell costs less than `least` or more than `greatest`. Set by pz_measure_costs. */
    double least, greatest;
    bool whole; /* every cost is a whole number */
} terrain;

/* Says why a grid is invalid, or that one of the cells is outside it. The reason has no `code` if
 * all is well. It does not look at the costs. */
pz_reason pz_check_grid(const pz_grid *grid, const pz_pos *cells, size_t count);

/* The same for a list of changes, including their costs. */
pz_reason pz_check_changes(const pz_grid *grid, const pz_grid_change *changes, size_t count);

/* Sets `least`, `greatest` and `whole` from the grid. If a cost is out of range, `greatest` is not
 * a valid cost either. False if the budget stops it. */
bool pz_measure_costs(terrain *t, pz_budget *budget);

/* Applies changes, and then walls up the blocked cells, on top of the changes that the terrain has
 * already. Cells outside the grid are ignored. False if the budget stops it. */
bool pz_change_terrain(terrain *t, pz_arena *arena, const pz_grid_change *changes, size_t count,
                       pz_cells blocked);

/* Replaces the terrain's grid by a copy in the arena, and moves the changes into that copy. False
 * if the budget stops it. */
bool pz_flatten_terrain(terrain *t, pz_arena *arena);

/* Flattens the terrain, and walls up every cell at which a square agent of this size would overlap
 * a wall or the edge. The agent can then be treated as one cell. False if the budget stops it. */
bool pz_fit_terrain_to_agent(terrain *t, pz_arena *arena, int size);

/* Whether a cell is easier to enter at the cost `after` than `before`, given that 0 is a wall. */
static inline bool is_lower_cost(double after, double before) {
    return after > 0 && (before == 0 || after < before);
}

/* The cost of entering a cell: 0 for a wall, and for a cell outside the grid. */
static inline double cost_at(const terrain *t, pz_pos cell) {
    if (!grid_holds(&t->grid, cell)) {
        return 0;
    }
    const cell_value *change = cell_values_find(&t->changes, cell);
    return change ? change->value : grid_cost(&t->grid, cell);
}

/* Whether the rule allows a diagonal step when so many of the two cells beside it are open. */
static inline bool allows_diagonal(pz_diagonal rule, int open_sides) {
    return open_sides >= (int)PZ_DIAGONAL_ALWAYS - (int)rule;
}

/* The headings of the steps from a cell, clockwise. The angles between them are equal. */
typedef struct {
    int count;
    const uint8_t *headings;
} step_list;

static inline step_list steps_of(const terrain *t) {
    static const uint8_t FOUR[] = {LEFT, UP, RIGHT, DOWN};
    static const uint8_t EIGHT[] = {LEFT, 4, UP, 5, RIGHT, 6, DOWN, 7};
    static const uint8_t IN_ROWS[] = {LEFT, 4, 5, RIGHT, 6, 7};
    static const uint8_t IN_COLUMNS[] = {4, UP, 5, 6, DOWN, 7};
    if (t->hex) {
        return (step_list){HEX_STEPS, pushes_rows(t->hex) ? IN_ROWS : IN_COLUMNS};
    }
    return t->diagonal ? (step_list){HEADINGS, EIGHT} : (step_list){DIRECTIONS, FOUR};
}

static inline bool has_heading(const terrain *t, int heading) {
    return memchr(steps_of(t).headings, heading, (size_t)steps_of(t).count) != NULL;
}

/* For each heading, sets the cost of the neighbour if a step from `cell` can enter it, and 0 if
 * not. Returns the number of headings: 4 or 8. */
static inline int neighbour_costs(const terrain *t, pz_pos cell, double costs[HEADINGS]) {
    if (t->hex) {
        memset(costs, 0, HEADINGS * sizeof *costs);
        for (int i = 0; i < HEX_STEPS; i++) {
            int heading = steps_of(t).headings[i];
            costs[heading] = cost_at(t, step_on(t->hex, cell, heading));
        }
        return HEADINGS;
    }
    for (int heading = 0; heading < DIRECTIONS; heading++) {
        costs[heading] = cost_at(t, step_from(cell, heading));
    }
    if (t->diagonal == PZ_DIAGONAL_NEVER) {
        return DIRECTIONS;
    }
    for (int side = 0; side < DIRECTIONS; side++) {
        int open_sides = (costs[side] > 0) + (costs[(side + 1) % DIRECTIONS] > 0);
        costs[DIRECTIONS + side] = allows_diagonal(t->diagonal, open_sides)
                                       ? cost_at(t, step_from(cell, DIRECTIONS + side))
                                       : 0;
    }
    return HEADINGS;
}

/* The steps that a flood fill must try. Only a diagonal step that may squeeze between two walls
 * connects cells that straight steps do not. */
static inline step_list connecting_steps(const terrain *t) {
    bool squeezes = t->diagonal == PZ_DIAGONAL_ALWAYS;
    return steps_of(
        &(terrain){.hex = t->hex, .diagonal = squeezes ? t->diagonal : PZ_DIAGONAL_NEVER});
}

/* The cost of a step on this heading into a cell that costs `entered`. */
static inline double step_cost(const terrain *t, double entered, int heading) {
    return heading < DIRECTIONS || t->hex ? entered : SQRT_2 * entered;
}

/* The length of the shortest path across so many rows and columns if there were no walls: the
 * Manhattan distance, or with diagonals the octile distance. */
static inline double open_distance(pz_diagonal rule, int rows, int cols) {
    return rule == PZ_DIAGONAL_NEVER ? rows + cols
                                     : max_int(rows, cols) + (SQRT_2 - 1) * min_int(rows, cols);
}

/* open_distance between two cells. */
static inline double open_distance_between(pz_diagonal rule, pz_pos a, pz_pos b) {
    return open_distance(rule, abs(a.row - b.row), abs(a.col - b.col));
}

/* The same on this terrain, which may be of hexagons. */
static inline double least_distance(const terrain *t, pz_pos a, pz_pos b) {
    return t->hex ? hex_distance(t->hex, a, b) : open_distance_between(t->diagonal, a, b);
}

/* Whether sums of steps are free of rounding, in whatever order they are added. */
static inline bool has_exact_sums(const terrain *t) {
    return t->diagonal == PZ_DIAGONAL_NEVER && t->whole;
}

/* bucket_dijkstra.c keeps a byte for each cell, and needs a value of it for each kind of step. */
static inline unsigned greatest_small_cost(bool is_hex) {
    return UINT8_MAX - (is_hex ? HEX_STEPS : DIRECTIONS);
}

/* "Small costs" suit the engines that use a bucket queue. */
static inline bool has_small_costs(const terrain *t) {
    return has_exact_sums(t) && t->greatest <= greatest_small_cost(t->hex);
}

/* "Uniform" terrain suits jump point search and subgoal graphs: all open cells cost the same, and
 * diagonal steps are allowed. */
static inline bool is_uniform(const terrain *t) {
    return t->diagonal != PZ_DIAGONAL_NEVER && t->least == t->greatest;
}

#endif
