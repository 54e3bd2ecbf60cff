/* Reads the input of the `puzzle` program and prints its error messages. */
#include "console.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/gzip.h"

enum { MAX_INPUT = 1 << 30, READ_SIZE = 64 << 10 };

static const char TOO_LARGE[] = "it is over the limit of 1 GiB";

void make_printable(char *text) {
    for (unsigned char *at = (unsigned char *)text; *at; at++) {
        bool is_c1_control = at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0; /* U+0080 to U+009F */
        if (is_c1_control) {
            at[0] = at[1] = '?';
        } else if (*at < ' ' || *at == 0x7F) {
            *at = '?';
        }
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

/* Returns NULL once the whole file is read, or else why it could not be. */
static const char *read_to_end(FILE *file, buffer *into) {
    while (!feof(file)) {
        char *room = buffer_room(into, READ_SIZE);
        if (!room) {
            return strerror(ENOMEM);
        }
        into->size += fread(room, 1, READ_SIZE, file);
        if (ferror(file)) {
            return strerror(errno);
        }
        if (into->size > MAX_INPUT) {
            return TOO_LARGE;
        }
    }
    return NULL;
}

/* Replaces gzip data with its contents. Returns NULL, or else why that failed. */
static const char *decompress(buffer *data) {
    static const char *const failures[] = {[GUNZIP_TOO_LARGE] = TOO_LARGE,
                                           [GUNZIP_TRUNCATED] = "its gzip data ends too early",
                                           [GUNZIP_CORRUPT] = "its gzip data is damaged",
                                           [GUNZIP_STOPPED] = "there is no memory to unpack it"};
    buffer contents = {.budget = data->budget};
    gunzip_result result = gunzip(data->budget, buffer_text(data), MAX_INPUT, NULL, &contents);
    buffer_clear(data);
    *data = contents;
    return failures[result];
}

bool read_input(const char *path, buffer *into) {
    bool is_stdin = !path || strcmp(path, "-") == 0;
    FILE *file = is_stdin ? stdin : fopen(path, "rbe");
    const char *failure = file ? read_to_end(file, into) : strerror(errno);
    if (!failure && is_gzip(buffer_text(into))) {
        failure = decompress(into);
    }
    if (failure) {
        complain("can't read %s: %s", is_stdin ? "standard input" : path, failure);
    }
    if (file && !is_stdin) {
        (void)fclose(file);
    }
    return !failure;
}
