/* The commands that are operations of the API, such as `solve` and `render`. main.c calls it. */
#ifndef CLI_RUN_OPERATION_H
#define CLI_RUN_OPERATION_H

#include "command.h"
#include "console.h"

/* Reads the input, runs the operation, and prints its answers or writes them to the --output file.
 * After Ctrl-C it does so with the answers that it has, and then ends the process by that signal.
 */
exit_code run_operation(command *c);

#endif
