/* What the program reads, what it complains of, and how it ends. */
#ifndef CLI_CONSOLE_H
#define CLI_CONSOLE_H

#include "base/buffer.h"

/* When a text holds many puzzles, the gravest decides. */
typedef enum { EXIT_SOLVED, EXIT_UNSOLVABLE, EXIT_BAD_INPUT, EXIT_UNKNOWN } exit_code;

/* Prints "puzzle: ..." on standard error, with no code in it that a terminal would obey. */
exit_code complain(const char *format, ...) PRINTF_LIKE(1);

/* Replaces control characters with '?'. */
void make_printable(char *text);

/* From standard input if `path` is NULL or "-". It complains if it can't. */
bool read_input(const char *path, buffer *into);

#endif
