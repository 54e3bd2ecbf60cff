/* Turns a command into the request that the API would be sent for it: which puzzle and operation,
 * and whether a file is read. run_operation.c calls it. */
#ifndef CLI_COMMAND_ROUTE_H
#define CLI_COMMAND_ROUTE_H

#include "command.h"

/* The longest time limit that the command line takes: a day. */
#define MAX_TIME_MS 86400000

typedef struct {
    api_route route;
    bool has_body;
    const char *body_file; /* NULL or "-" for standard input */
} command_route;

/* An operation that can run on many puzzles is routed to `batch`, and the fields that this needs
 * are added to the command's options. On failure it prints the cause and returns false. */
bool route_command(command *c, command_route *found);

#endif
