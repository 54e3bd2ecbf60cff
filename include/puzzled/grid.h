/* Cheapest paths on a weighted grid: single queries, tables of costs, and prepared maps that answer
 * many queries quickly. docs/grids.md describes the options and the methods.
 *
 * A step costs the value of the cell that it enters, so the start is not paid for. A cell of cost 0
 * is a wall. Sums are doubles, so whole costs are exact up to 2^53. */
#ifndef PUZZLED_GRID_H
#define PUZZLED_GRID_H

#include "puzzled/play.h"
#include "puzzled/text.h"

PZ_BEGIN_DECLS

#define PZ_GRID_MAX_CELLS 16777216
#define PZ_GRID_MAX_COST 1e9
#define PZ_GRID_MIN_COST 1e-300 /* above 0. Doubles much smaller than this lose their precision */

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
 * when an argument is invalid, and ENOMEM when memory ran out. */
double pz_a_star_cost(const pz_grid *grid, pz_pos start, pz_pos goal);

typedef enum {
    PZ_GRID_AUTO, /* the fastest exact method for the grid */
    PZ_GRID_ASTAR /* textbook A*, with the Manhattan or the octile distance */
} pz_grid_algorithm;

/* When a diagonal step is allowed, by the two cells that it passes between. It costs the square
 * root of 2 times the cell entered. */
typedef enum {
    PZ_DIAGONAL_NEVER,
    PZ_DIAGONAL_BOTH_SIDES_OPEN,
    PZ_DIAGONAL_ONE_SIDE_OPEN,
    PZ_DIAGONAL_ALWAYS
} pz_diagonal;

/* A grid of hexagons in offset coordinates: its odd or even rows are pushed right, or its columns
 * down, by half a cell. A cell has six neighbours, and a step costs the cell entered. */
typedef enum { PZ_HEX_NONE, PZ_HEX_ODD_R, PZ_HEX_EVEN_R, PZ_HEX_ODD_Q, PZ_HEX_EVEN_Q } pz_hex;

/* The direction of a step, as the grid is drawn. Hexagons in pushed rows have no step up or down,
 * and those in pushed columns have none left or right. */
typedef enum {
    PZ_HEADING_NONE,
    PZ_HEADING_LEFT,
    PZ_HEADING_UP,
    PZ_HEADING_RIGHT,
    PZ_HEADING_DOWN,
    PZ_HEADING_UP_LEFT,
    PZ_HEADING_UP_RIGHT,
    PZ_HEADING_DOWN_RIGHT,
    PZ_HEADING_DOWN_LEFT
} pz_heading;

/* A one-way jump for exactly this cost, which may be 0. It is never taken to a wall. */
typedef struct {
    pz_pos from, to;
    double cost;
} pz_grid_link;

/* A cell with only one step out of it. Where a list has two for a cell, the later one holds. */
typedef struct {
    pz_pos at;
    pz_heading direction;
} pz_grid_one_way;

/* The order in which `via` cells are passed: as listed, or the cheapest. */
typedef enum { PZ_VIA_GIVEN, PZ_VIA_BEST } pz_via_order;

/* The best order is proven for up to the first number of cells, and refused beyond the second. */
#define PZ_GRID_MAX_PROVEN_STOPS 20
#define PZ_GRID_MAX_STOPS 200

#define PZ_GRID_MAX_EXPLORED 1000000

/* A copy of a grid, with tables that make queries quick. A map never changes, and any number of
 * threads may share it. It lives until the budget that it was made under is freed. */
typedef struct pz_grid_map pz_grid_map;

/* A new cost for one cell. Where a list has two for the same cell, the later one holds. */
typedef struct {
    pz_pos at;
    double cost;
} pz_grid_change;

/* What to search for. All but the start and a goal may be left 0. */
typedef struct {
    pz_pos start, goal;
    pz_grid_algorithm algorithm;
    pz_diagonal diagonal;
    const pz_pos *goals; /* in place of `goal`: the path ends on the cheapest of these */
    size_t goal_count;
    const pz_pos *blocked; /* walls for this query alone */
    size_t blocked_count;
    int agent_size;     /* the agent is a square, placed by its top left cell, whose cost it pays */
    bool allow_partial; /* if there is no path, go as near to a goal as possible: by Manhattan
                           distance, then by cost */
    bool include_explored; /* list the cells in the order that the search expanded them */
    bool smooth;           /* find `waypoints` */
    const pz_pos *via;     /* cells to pass in order */
    size_t via_count;
    const pz_grid_change *changes; /* for this query alone; `blocked` overrides them */
    size_t change_count;
    const pz_grid_map
        *map; /* is searched in place of the `grid` argument, which may then be NULL */

    /* The work that better tables would have saved is added to it, in steps of a few nanoseconds. A
     * caller can compare the total with a pz_grid_forecast. */
    int64_t *avoidable_steps;

    pz_hex hex; /* excludes `diagonal`, `smooth`, and an `agent_size` over 1 */
    const pz_grid_link *links;
    size_t link_count;
    const pz_grid_one_way *one_way;
    size_t one_way_count;
    double turn_cost;        /* for each 90 degrees between two steps. A link leaves no heading */
    pz_heading heading;      /* before the first step; without one, that step pays for no turn */
    double first_turn_limit; /* if above 0, the turn from `heading` costs at most this much */
    pz_via_order via_order;

    /* For a caller that needs little of the path: a solution's `path` may then leave out the cells
     * inside a run of equal steps. It is replayed all the same. */
    bool may_skip_cells;
} pz_grid_query;

/* A result's `details`, if its query asks for any of them. */
typedef struct {
    pz_cells explored;
    double partial_cost; /* when unsolvable: the cost of `path`, which ends nearest to the goal */
    const double *legs; /* when solved: the cost to each `via` cell in turn, and then to the goal */
    pz_cells waypoints; /* cells of `path` that can be joined by straight lines */
    const size_t
        *order; /* when solved with PZ_VIA_BEST: the indices of `via`, as they are passed */
} pz_grid_details;

/* The query's goals as a list, whether it has `goal` or `goals`. */
static inline pz_cells pz_goals_of(const pz_grid_query *query) {
    pz_cells goals = {query->goal_count ? query->goals : &query->goal,
                      query->goal_count ? query->goal_count : 1};
    return goals;
}

/* Whether steps go that way under the query's `diagonal` and `hex`. Only such a direction is valid
 * as its `heading`, or for a one-way cell. */
bool pz_grid_has_step(const pz_grid_query *query, pz_heading heading);

/* Finds a cheapest path. */
pz_result pz_grid_solve(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query);

/* The query as a game. A move is the cell that it enters. */
pz_game pz_grid_as_game(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query);

/* Checks a path against the rules, and adds up its cost. */
pz_replay pz_grid_replay(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query,
                         const pz_pos *path, size_t path_length);

/* The next two return PZ_SOLVED when they have filled the caller's arrays, with -1 where there is
 * no path. They take the map, its changes and the rules of movement from `query`. */

/* Fills a row of `costs` for each source, with the least cost to each target. */
pz_status pz_grid_matrix(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query,
                         pz_cells sources, pz_cells targets, double *costs);

/* For each cell, gives the cost to the query's cheapest goal, if that is at most `max_cost`, and
 * the first step as a digit of the keypad: '8' is up, '5' a goal, and '0' none. 'L' is a link. */
pz_status pz_grid_field(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query,
                        double max_cost, double *costs, char *directions);

/* A cell, and the least cost of getting there. */
typedef struct {
    pz_pos at;
    double cost;
} pz_grid_reached;

typedef struct {
    pz_status status;             /* PZ_SOLVED if the list is complete */
    const pz_grid_reached *cells; /* cheapest first, then by row and column */
    size_t count;                 /* 0 if the start is a wall */
} pz_grid_range_result;

/* Lists the cells that can be reached from the query's start for at most `max_cost`. On a map, and
 * for an agent of one cell, its time depends on the cells reached and not on the map's size. */
pz_grid_range_result pz_grid_range(pz_budget *budget, const pz_grid *grid,
                                   const pz_grid_query *query, double max_cost);

/* ---- Prepared maps ---- */

/* Makes a map with the tables that are worth making for so many queries: SIZE_MAX for the fastest
 * map, 0 for no tables. A table that does not fit in the budget's memory is left out. NULL if the
 * grid is invalid, or the budget stops it. */
const pz_grid_map *pz_grid_prepare(pz_budget *budget, const pz_grid *grid, pz_diagonal diagonal,
                                   size_t queries);

/* The same for a grid of hexagons. Queries on the map must have this `hex` too. */
const pz_grid_map *pz_grid_prepare_hex(pz_budget *budget, const pz_grid *grid, pz_hex hex,
                                       size_t queries);

/* Finds a cheapest path on a map. A query with another `diagonal` or `hex`, an `agent_size` over 1,
 * links, one-way cells, a `turn_cost` or PZ_GRID_ASTAR does not use the tables. */
pz_result pz_grid_map_solve(pz_budget *budget, const pz_grid_map *map, const pz_grid_query *query);

/* The tables that a map can have. The values are bits, so that they can be combined. */
typedef enum {
    PZ_GRID_COMPONENTS = 1, /* which cells are connected: answers "no path" at once */
    PZ_GRID_LANDMARKS = 2,  /* lower bounds for A*; needs the components */
    PZ_GRID_HIERARCHY = 4   /* a contraction hierarchy: the fastest queries, the slowest to make */
} pz_grid_table;

typedef struct {
    const pz_grid *grid; /* as it was prepared, without `changes` */
    pz_diagonal diagonal;
    int landmarks;   /* how many */
    uint64_t tables; /* the pz_grid_table bits of those that it has */
    pz_hex hex;
} pz_grid_map_facts;

/* Describes a map. */
pz_grid_map_facts pz_grid_map_facts_of(const pz_grid_map *map);

/* Makes a map that has one more table, for a caller that prepares in stages. It shares the memory
 * of `map`, which must outlive it. NULL if the budget stops it, if the map is an edited one, or if
 * the table does not suit the grid, which may only show while it is being made. */
const pz_grid_map *pz_grid_map_add_table(pz_budget *budget, const pz_grid_map *map,
                                         pz_grid_table table);

/* A forecast of what making a table takes. */
typedef struct {
    bool suits;    /* if not, pz_grid_map_add_table would fail */
    int64_t steps; /* of work, in the unit of `avoidable_steps` below */
    size_t bytes;  /* of the finished table */
} pz_grid_forecast;

/* Forecasts a table for the map's grid. It takes constant time. */
pz_grid_forecast pz_grid_map_forecast(const pz_grid_map *map, pz_grid_table table);

/* Makes a map in which some cells have other costs, higher or lower. It shares the grid and the
 * tables of `map`, which must outlive it, and its answers are exact at once. Queries slow down as
 * the changes add up; then prepare pz_grid_with_changes afresh. NULL if a change is invalid, or the
 * budget stops it. */
const pz_grid_map *pz_grid_map_edit(pz_budget *budget, const pz_grid_map *map,
                                    const pz_grid_change *changes, size_t count);

/* Makes a map, with no tables, of another as a query sees it: with its `changes` and `blocked`
 * cells, with walls where its agent does not fit, and for its `diagonal` or `hex`. Queries on the
 * new map can then leave the first three out. NULL if a change is invalid, or the budget stops it.
 */
const pz_grid_map *pz_grid_map_as_seen(pz_budget *budget, const pz_grid_map *map,
                                       const pz_grid_query *query);

/* Makes a copy of a grid with the changes in it. The copy has a byte for each cell if its costs
 * allow that, as the readers' grids do. NULL if a change is invalid, or the budget stops it. */
const pz_grid *pz_grid_with_changes(pz_budget *budget, const pz_grid *grid,
                                    const pz_grid_change *changes, size_t count);

/* ---- Reading and building grids ---- */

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
