/* Reads the YAML that describes the image of a ROS map, from the field `yaml`, with libyaml. The
 * image that it names is never opened. */
#ifndef PUZZLES_GRID_FILES_ROS_YAML_H
#define PUZZLES_GRID_FILES_ROS_YAML_H

#include "api/call.h"

/* Where a grid lies in the world. */
typedef struct {
    double resolution; /* metres a cell; 0 if the grid has no such frame */
    double x, y, yaw;  /* of the image's lower left corner, in metres and radians */
} map_frame;

typedef struct {
    map_frame frame;
    double occupied_thresh, free_thresh;
    bool negate;
    enum { ROS_TRINARY, ROS_SCALE, ROS_RAW } mode;
} ros_map;

bool is_ros_yaml(pz_text text);

/* The field must be given. Returns false on failure. */
bool get_ros_map(call *c, ros_map *map);

#endif
