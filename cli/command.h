/* A command line, taken apart. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "api/request.h"

/* When a text holds many puzzles, the gravest decides. */
typedef enum { EXIT_SOLVED, EXIT_UNSOLVABLE, EXIT_BAD_INPUT, EXIT_UNKNOWN } exit_code;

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

/* Prints "puzzle: ..." on standard error, with no code in it that a terminal would obey. */
exit_code complain(const char *format, ...) PRINTF_LIKE(1);

/* Replaces control characters with '?'. */
void make_printable(char *text);

/* From standard input if `path` is NULL or "-". It complains if it can't. */
bool read_input(const char *path, buffer *into);

exit_code run_operation(command *c);
exit_code run_viewer(const command *c);

#endif
