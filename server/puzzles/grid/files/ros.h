/* A ROS map as a grid: what its pixels mean, the room that a robot needs, and positions in metres.
 * Every function that takes a call returns false, or NULL, on failure. */
#ifndef PUZZLES_GRID_FILES_ROS_H
#define PUZZLES_GRID_FILES_ROS_H

#include "puzzled/grid_formats.h"
#include "puzzles/grid/files/ros_yaml.h"

/* Applies the map's thresholds, and the field `max_occupancy`. Unknown space is wall. */
bool get_grey_costs(call *c, const ros_map *map, pz_grey_costs *costs);

/* Applies the field `robot_radius_m`, if it is given. A cell becomes a wall if a disc on its centre
 * would overlap a wall, or reach past the map's edge. */
const pz_grid *keep_robot_clear(call *c, const map_frame *frame, const pz_grid *grid);

/* Adds to the reason of an unsolvable result that such cells are walls. */
void explain_robot(pz_budget *budget, pz_result *result);

/* Sets `cell` to the one that holds the point in a field that is given, such as `start_m`. */
bool get_point(call *c, const char *name, const map_frame *frame, const pz_grid *grid,
               pz_pos *cell);

/* Writes a solved result's "length_m", and "path_m" if `include_path`. */
void write_metres(buffer *out, const map_frame *frame, const pz_grid *grid, const pz_result *result,
                  bool include_path);

#endif
