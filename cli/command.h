/* Parses the command line of the `puzzle` program. main.c calls it, and hands the result to
 * run_operation.c or to viewer.c. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "api/request.h"

enum { MAX_OPTIONS = 64 };

typedef struct {
    const char *verb;     /* the first argument */
    const char *words[2]; /* the arguments after it that are no flags; NULL where there are fewer */

    /* The program's own flags. Each is NULL, 0 or false if it was not given. */
    bool as_json, exits_zero;
    const char *levels_dir, *output;
    int workers, threads;

    /* All other flags, as the fields of an API request, with room for those that are added. */
    query_option options[MAX_OPTIONS + 2];
    size_t option_count;

    pz_budget *budget; /* the caller sets it; it holds the names of the options */
} command;

/* Fills in the command from the arguments, of which argv[0] is the verb. On failure it prints the
 * cause and returns false. */
bool parse_command(command *c, int argc, char **argv);

/* Whether the flag for this field of the API was given. */
bool has_option(const command *c, const char *name);

#endif
