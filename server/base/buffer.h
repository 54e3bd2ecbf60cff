/* Bytes that grow under a budget. A refusal sets `failed` and drops all that follows, so a writer
 * checks once, at its end. */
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

/* Start from {.budget}. */
typedef struct {
    pz_budget *budget;
    char *bytes;
    size_t size, capacity;
    bool failed;
} buffer;

/* Sets the capacity, which must hold what is there. */
bool buffer_resize(buffer *b, size_t capacity);

/* Where up to `more` bytes may be written; add what was to `size`. NULL if there is no room. */
static inline char *buffer_room(buffer *b, size_t more) {
    bool fits = !b->failed && more < b->capacity - b->size;
    return fits || buffer_resize(b, b->size + b->size / 2 + more + 400) ? b->bytes + b->size : NULL;
}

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

/* Gives the memory back. The buffer can be used again. */
void buffer_clear(buffer *b);

static inline pz_text buffer_text(const buffer *b) {
    return (pz_text){b->size ? b->bytes : "", b->size};
}

/* The bytes with a NUL after them; NULL if the buffer has failed. */
const char *buffer_string(buffer *b);

#endif
