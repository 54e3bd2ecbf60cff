/* A command line, taken apart. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "api/request.h"
#include "console.h"

enum { MAX_OPTIONS = 64 };

typedef struct {
    const char *verb;
    const char *words[2]; /* what follows it and is no flag; NULL where there is less */
    bool as_json;
    const char *levels_dir;
    query_option options[MAX_OPTIONS]; /* the other flags, for the API */
    size_t option_count;
    pz_budget *budget;
} command;

/* `argv` is what follows the verb. It complains if they are wrong. */
bool read_arguments(command *c, char **argv);

exit_code run_operation(command *c);
exit_code run_viewer(const command *c);

#endif
