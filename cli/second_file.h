/* A puzzle may come as two files: its board, and a companion that stands for a field, as a ROS
 * map's YAML does. The companion is named by that field's flag, or else it is the command's file
 * and --map names the board. */
#ifndef CLI_SECOND_FILE_H
#define CLI_SECOND_FILE_H

#include "command_route.h"

/* Reads the board into `body`, and puts the text of any companion among the command's options. On
 * failure it prints the cause and returns false. */
bool read_files(command *c, const command_route *request, buffer *body);

#endif
