/* Turns the field "grid" of a request, or its body, into a pz_grid, under the options that say how
 * to read it. */
#ifndef PUZZLES_GRID_GRID_INPUT_H
#define PUZZLES_GRID_GRID_INPUT_H

#include "api/call.h"
#include "puzzled/grid_formats.h"
#include "puzzles/grid/files/ros_yaml.h"

/* The names of those options, for the descriptor's list of fields. */
#define GRID_READING_FIELDS                                                                        \
    "header", "decimal", "threshold", "legend", "legend_default", "index", "layer",                \
        "cost_property", "yaml", "max_occupancy", "robot_radius_m"

/* Returns the grid, or NULL on failure. What the grid's format says about queries on it is put in
 * `defaults`: the diagonal rule or hex layout, the legend's one-way cells, and the start and goal
 * of a drawn maze. Those two are PZ_NO_CELL if it marks none. `water` is as in pz_grid_file.
 * `frame` is set for a ROS map.
 */
const pz_grid *read_grid(call *c, pz_grid_query *defaults, const uint8_t **water, map_frame *frame);

/* The hooks `is_binary`, `companion_field` and `find_boards`. */
bool is_binary_grid(pz_text body);
const char *grid_companion_field(pz_text file);
bool find_grids(call *c, pz_text text, pz_collection *collection);

/* Refuses a query that starts in the water of a Moving AI map, where `grid` has walls: from one of
 * `starts`, or from anywhere if that is NULL. `water` may be NULL. Returns false if it refuses. */
bool check_starts_on_land(call *c, const pz_grid *grid, const uint8_t *water,
                          const pz_cells *starts);

/* Whether a batch item gives one of the options, so that it can't use the grid that was read for
 * all the items. */
bool item_reads_own_grid(const call *c);

/* Refuses the options, for a call that names a prepared map: that has been read already. It may
 * still have a `yaml`, to place it in the world. */
void refuse_reading_options(call *c);

/* If the result is unsolvable because the grid is a mask in which 0 is meant to be free, says so in
 * its reason. */
void explain_mask(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query,
                  pz_result *result);

/* For `validate`: writes the grid as the member "board", a matrix from which it reads back exactly,
 * and the query's start, goal, layout and one-way cells if it has them. Returns false if the budget
 * stops it. */
bool write_grid_as_read(buffer *out, pz_budget *budget, const pz_grid *grid,
                        const pz_grid_query *query);

#endif
