#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>

bool buffer_resize(buffer *b, size_t capacity) {
    char *bytes = b->failed ? NULL : pz_budget_resize(b->budget, b->bytes, capacity);
    b->failed = !bytes;
    if (bytes) {
        b->bytes = bytes;
        b->capacity = capacity;
    }
    return !b->failed;
}

void put_format(buffer *b, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *room = buffer_room(b, size + 1);
    if (room) {
        va_start(arguments, format);
        b->size += (size_t)vsnprintf(room, size + 1, format, arguments);
        va_end(arguments);
    }
}

void buffer_clear(buffer *b) {
    pz_budget_release(b->budget, b->bytes);
    *b = (buffer){.budget = b->budget};
}

const char *buffer_string(buffer *b) {
    char *end = buffer_room(b, 1);
    if (!end) {
        return NULL;
    }
    *end = '\0';
    return b->bytes;
}
