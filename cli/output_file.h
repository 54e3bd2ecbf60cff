/* The file that --output names: which format its ending asks for, and writing it so that it is
 * never seen half-written. run_operation.c calls it. Each function prints the cause of a failure.
 */
#ifndef CLI_OUTPUT_FILE_H
#define CLI_OUTPUT_FILE_H

#include "command_route.h"

/* Checks, before any work is done, that the file can be written and that writing it would not
 * destroy the input. For a batch it sets `format` by the file's ending. */
bool check_output_file(const command *c, const command_route *request, reply_format *format);

/* Whether a path, which may be NULL, has an ending such as ".png", in either case. */
bool has_ending(const char *path, const char *ending);

/* Writes a temporary file in the same folder, and renames it over `path`. A file that is replaced
 * keeps its permissions, and a symbolic link is followed. */
bool write_output_file(const char *path, pz_text contents);

#endif
