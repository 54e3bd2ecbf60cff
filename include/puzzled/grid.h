/* Cheapest paths on a weighted grid. Entering a cell costs its value, the start is not paid, and
 * 0 is a wall. Sums are doubles, so whole costs are exact up to 2^53. */
#ifndef PUZZLED_GRID_H
#define PUZZLED_GRID_H

#include "puzzled/result.h"
#include "puzzled/text.h"

PZ_BEGIN_DECLS

#define PZ_GRID_MAX_CELLS 16777216
#define PZ_GRID_MAX_COST 1e9

/* A view of the caller's costs, row after row. Set one of the two arrays. */
typedef struct {
    int rows, cols;
    const double *costs;
    const uint8_t *byte_costs;
} pz_grid;

/* The cost of the cell with this number: its row times `cols`, plus its column. */
static inline double pz_grid_cost(const pz_grid *grid, size_t cell) {
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a grid has one of the two */
    return grid->costs ? grid->costs[cell] : grid->byte_costs[cell];
}

/* The least cost from start to goal, or -1. With -1, errno is 0 when there is no path, EINVAL
 * when the arguments are no puzzle, and ENOMEM when memory ran out. */
double pz_a_star_cost(const pz_grid *grid, pz_pos start, pz_pos goal);

typedef enum {
    PZ_GRID_AUTO, /* the fastest exact method for the grid */
    PZ_GRID_ASTAR /* textbook A*, with the Manhattan or the octile distance */
} pz_grid_algorithm;

/* When a diagonal step is allowed, by the two cells that it passes between. It costs the root of 2
 * times the cell entered. */
typedef enum {
    PZ_DIAGONAL_NEVER,
    PZ_DIAGONAL_BOTH_SIDES_OPEN,
    PZ_DIAGONAL_ONE_SIDE_OPEN,
    PZ_DIAGONAL_ALWAYS
} pz_diagonal;

#define PZ_GRID_MAX_EXPLORED 1000000

/* All but the start and a goal may be left 0. */
typedef struct {
    pz_pos start, goal;
    pz_grid_algorithm algorithm;
    pz_diagonal diagonal;
    const pz_pos *goals; /* in place of `goal`: the cheapest of several, which the path ends on */
    size_t goal_count;
    const pz_pos *blocked; /* walls for this query alone */
    size_t blocked_count;
    int agent_size;     /* the mover is a square, placed by its top left cell, whose cost it pays */
    bool allow_partial; /* if there is no way, go as near as can be: by Manhattan distance, then
                           cost */
    bool include_explored; /* list the cells in the order that the search settled them */
} pz_grid_query;

static inline pz_cells pz_goals_of(const pz_grid_query *query) {
    pz_cells goals = {query->goal_count ? query->goals : &query->goal,
                      query->goal_count ? query->goal_count : 1};
    return goals;
}

pz_result pz_grid_solve(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query);

pz_replay pz_grid_replay(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query,
                         const pz_pos *path, size_t path_length);

/* A copy of a grid, with tables that make queries quick. Any number of threads may share it. */
typedef struct pz_grid_map pz_grid_map;

/* Makes the tables that pay for so many queries (SIZE_MAX for all), and leaves out the landmarks if
 * they don't fit in the budget. NULL if the grid is no puzzle, or the budget stops it. */
const pz_grid_map *pz_grid_prepare(pz_budget *budget, const pz_grid *grid, pz_diagonal diagonal,
                                   size_t queries);

/* A query with another diagonal rule, or a wide mover, gets a plain search. */
pz_result pz_grid_map_solve(pz_budget *budget, const pz_grid_map *map, const pz_grid_query *query);

typedef struct {
    const pz_grid *grid;
    pz_diagonal diagonal;
    int landmarks;
    uint64_t reserved[4]; /* room for later members: see common.h */
} pz_grid_map_facts;

pz_grid_map_facts pz_grid_map_facts_of(const pz_grid_map *map);

/* These two take the diagonal rule, the mover and the blocked cells from `query`. They return
 * PZ_SOLVED when they have filled the caller's arrays, with -1 where there is no way. */

/* A row of `costs` for each source, with an entry for each target. */
pz_status pz_grid_matrix(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query,
                         pz_cells sources, pz_cells targets, double *costs);

/* For each cell, the cost to the query's cheapest goal, if that is at most `max_cost`, and its
 * first step as a digit of the keypad: '8' is up, '5' a goal, and '0' none. */
pz_status pz_grid_field(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query,
                        double max_cost, double *costs, char *directions);

/* Reads rows of digits, numbers between commas, semicolons or blanks, or a Moving AI map. NULL on
 * failure. */
const pz_grid *pz_grid_read(pz_budget *budget, pz_text text, const pz_read_options *options,
                            pz_report *report);

/* Whether a decoded text is a Moving AI map, whose rule is PZ_DIAGONAL_BOTH_SIDES_OPEN. */
bool pz_grid_is_moving_ai(pz_text text);

/* Builds a grid from a format of the caller's own: checks every cost and the length of every
 * row, and keeps a byte a cell for as long as the costs allow. Its fields are private. */
typedef struct {
    pz_budget *budget;
    pz_report *report;
    int rows, cols;
    uint8_t *byte_costs;
    double *costs;
    size_t row, col; /* of the next cell */
    bool failed;
} pz_grid_builder;

/* False, with no memory taken, when the grid is empty or past the limit. */
bool pz_grid_begin(pz_grid_builder *builder, pz_budget *budget, size_t rows, size_t cols,
                   pz_report *report);
void pz_grid_add(pz_grid_builder *builder, double cost);
void pz_grid_add_bytes(pz_grid_builder *builder, const uint8_t *costs, size_t count);

/* Takes the place of a cell that holds no number. `what` completes "The cell is ...". */
void pz_grid_add_fault(pz_grid_builder *builder, const char *code, const char *what);

/* False when there is no use in going on: the budget has stopped, or the report is full. */
bool pz_grid_end_row(pz_grid_builder *builder);

/* NULL if anything went wrong. */
const pz_grid *pz_grid_finish(pz_grid_builder *builder);

PZ_END_DECLS

#endif
