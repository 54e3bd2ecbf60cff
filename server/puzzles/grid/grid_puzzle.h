/* A grid request once it has been read: the grid or map, and the query on it. The descriptor and
 * the grid's own operations get it from read_grid_puzzle, and pass it to the library. */
#ifndef PUZZLES_GRID_GRID_PUZZLE_H
#define PUZZLES_GRID_GRID_PUZZLE_H

#include "puzzles/grid/cell_lists.h"
#include "puzzles/grid/files/ros_yaml.h"
#include "puzzles/grid/movement_fields.h"
#include "puzzles/grid/shared_obstacles.h"

typedef struct {
    const pz_grid *grid;               /* without any edits or changes; see current_grid */
    cached_map *map;                   /* NULL unless the request names one */
    shared_grid *batch;                /* NULL unless the grid is the top-level one of a batch */
    const shared_obstacles *obstacles; /* the batch's, unless the item has its own */
    bool is_drawn;                     /* `batch` is the copy that has them drawn in */
    const uint8_t *water;              /* see pz_grid_file */
    map_frame frame;
    bool has_robot;    /* the cells too near a wall for `robot_radius_m` are walls in `grid` */
    bool include_path; /* as the call has it */

    /* Where the board is enough, a start or goal that was not given is PZ_NO_CELL. */
    pz_grid_query query;
    bool has_via; /* even an empty list asks for `legs` */
} grid_puzzle;

/* The descriptor's `read` and `read_shared` hooks. */
const void *read_grid_puzzle(call *c);
bool read_shared_grid(call *c);

/* The grid with the map's edits and the request's `changes` in it. NULL if the budget stops it. */
const pz_grid *current_grid(pz_budget *budget, const grid_puzzle *puzzle);

/* The query for a search, with the best version of the map so far. The search adds its avoidable
 * work to `steps`, which the caller then passes to report_work. */
pz_grid_query search_query(const grid_puzzle *puzzle, int64_t *steps);
void report_work(pz_budget *budget, const grid_puzzle *puzzle, int64_t steps);

#endif
