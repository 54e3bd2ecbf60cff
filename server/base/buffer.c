/* The functions of buffer.h that are not inline: growing a buffer, and formatting into it. */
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

/* Appends the decimal digits of `value`, with leading zeros up to `least_digits`. */
static void put_digits(buffer *b, uint64_t value, size_t least_digits) {
    size_t count = 1;
    for (uint64_t rest = value; rest >= 10 || count < least_digits; rest /= 10) {
        count++;
    }
    char *digits = buffer_room(b, count);
    if (digits) {
        for (size_t i = count; i > 0; i--, value /= 10) {
            digits[i - 1] = (char)('0' + value % 10);
        }
        b->size += count;
    }
}

void put_int(buffer *b, int64_t value) {
    if (value < 0) {
        put_char(b, '-');
    }
    put_digits(b, value < 0 ? -(uint64_t)value : (uint64_t)value, 1);
}

void put_fixed(buffer *b, int64_t value, int decimals) {
    uint64_t unit = 1;
    for (int i = 0; i < decimals; i++) {
        unit *= 10;
    }
    put_digits(b, (uint64_t)value / unit, 1);
    put_char(b, '.');
    put_digits(b, (uint64_t)value % unit, (size_t)decimals);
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
