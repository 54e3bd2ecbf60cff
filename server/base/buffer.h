/* A growable array of bytes whose memory comes from a budget. The whole server builds its replies,
 * log lines and lists in these. When the budget refuses memory, `failed` is set and all later
 * writes are ignored, so the caller checks for failure once, after its last write. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include <string.h>

#include "puzzled/budget.h"

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* A new budget that draws on `memory`, which may be NULL. NULL if there is no memory for it. */
static inline pz_budget *new_budget_in(pz_memory_pool *memory) {
    pz_budget *budget = pz_budget_new();
    if (budget) {
        pz_budget_draw_on(budget, memory);
    }
    return budget;
}

/* Initialise it as {.budget = budget}. */
typedef struct {
    pz_budget *budget;
    char *bytes;
    size_t size, capacity;
    bool failed;
} buffer;

/* Sets the capacity, which must be at least the size. False if the buffer has failed. */
bool buffer_resize(buffer *b, size_t capacity);

/* Makes room for `more` bytes at the end, and returns where they go, or NULL if the buffer has
 * failed. The caller writes them, and adds the number that it wrote to `size`. */
static inline char *buffer_room(buffer *b, size_t more) {
    bool fits = !b->failed && more < b->capacity - b->size;
    return fits || buffer_resize(b, b->size + b->size / 2 + more + 400) ? b->bytes + b->size : NULL;
}

/* The put functions append to the buffer. */
static inline void put_bytes(buffer *b, const char *bytes, size_t size) {
    char *room = size > 0 ? buffer_room(b, size) : NULL;
    if (room) {
        memcpy(room, bytes, size); /* NOLINT(bugprone-not-null-terminated-result) */
        b->size += size;
    }
}

static inline void put(buffer *b, const char *string) {
    put_bytes(b, string, strlen(string));
}

static inline void put_char(buffer *b, char c) {
    put_bytes(b, &c, 1);
}

void put_format(buffer *b, const char *format, ...) PRINTF_LIKE(2);

/* Appends a number in decimal, several times faster than put_format. */
void put_int(buffer *b, int64_t value);

/* Appends `value` divided by 10^decimals, with exactly that many decimals: 1500 with 3 decimals is
 * "1.500". The value must not be negative. */
void put_fixed(buffer *b, int64_t value, int decimals);

/* Empties the buffer, releases its memory and resets `failed`. It can be used again. */
void buffer_clear(buffer *b);

/* The contents, which stay valid until the next write. */
static inline pz_text buffer_text(const buffer *b) {
    return (pz_text){b->size ? b->bytes : "", b->size};
}

/* The contents with a NUL after them; NULL if the buffer has failed. */
const char *buffer_string(buffer *b);

#endif
