#include "console.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

enum { MAX_INPUT = 1 << 30, READ_SIZE = 64 << 10 };

void make_printable(char *text) {
    for (unsigned char *at = (unsigned char *)text; *at; at++) {
        if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0) {
            at[0] = at[1] = '?';
        }
        *at = *at < ' ' || *at == 0x7F ? '?' : *at;
    }
}

exit_code complain(const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    make_printable(message);
    (void)fflush(stdout);
    (void)fprintf(stderr, "puzzle: %s\n", message);
    return EXIT_BAD_INPUT;
}

bool read_input(const char *path, buffer *into) {
    bool is_stdin = !path || strcmp(path, "-") == 0;
    FILE *file = is_stdin ? stdin : fopen(path, "rbe");
    for (char *room = NULL; file && !feof(file) && !ferror(file) && into->size <= MAX_INPUT &&
                            (room = buffer_room(into, READ_SIZE));) {
        into->size += fread(room, 1, READ_SIZE, file);
    }
    bool whole = file && feof(file);
    if (!whole) {
        complain("can't read %s: %s", is_stdin ? "standard input" : path,
                 into->size > MAX_INPUT ? "it is over the limit of 1 GiB" : strerror(errno));
    }
    if (file && !is_stdin) {
        (void)fclose(file);
    }
    return whole;
}
