/* The standard streams of the `puzzle` program: reading its input, printing error messages, and its
 * exit codes. The code that parses and runs its commands uses it. */
#ifndef CLI_CONSOLE_H
#define CLI_CONSOLE_H

#include "base/buffer.h"

typedef enum { EXIT_SOLVED, EXIT_UNSOLVABLE, EXIT_BAD_INPUT, EXIT_UNKNOWN } exit_code;

/* Prints "puzzle: MESSAGE" on standard error, with control characters replaced so that text from a
 * file can't send commands to the terminal. Always returns EXIT_BAD_INPUT. */
exit_code complain(const char *format, ...) PRINTF_LIKE(1);

/* Replaces each control character of a UTF-8 string with '?'. */
void make_printable(char *text);

/* Reads a whole file into an empty buffer, or standard input if `path` is NULL or "-". A gzip file
 * is decompressed. On failure it prints the cause and returns false. */
bool read_input(const char *path, buffer *into);

#endif
