/* Writes JSON text directly into a buffer, without building a tree first. Every reply is written
 * with it. Each function appends one value, after a comma if one is needed. `key` is the member's
 * name, a literal that needs no escaping, or NULL for an element of an array. The caller closes an
 * object or array with put_char. */
#ifndef JSON_WRITER_H
#define JSON_WRITER_H

#include "base/buffer.h"

/* Writes only the comma and the key. The caller appends the value. */
static inline void json_add_key(buffer *out, const char *key) {
    int last = out->size > 0 ? out->bytes[out->size - 1] : '\n';
    if (last != '{' && last != '[' && last != ':' && last != '\n') {
        put_char(out, ',');
    }
    if (key) {
        put_char(out, '"');
        put(out, key);
        put(out, "\":");
    }
}

/* Copies `json` as it is: a whole value, or the bracket that opens an object or an array. */
static inline void json_add_raw(buffer *out, const char *key, const char *json) {
    json_add_key(out, key);
    put(out, json);
}

static inline void json_add_bool(buffer *out, const char *key, bool value) {
    json_add_raw(out, key, value ? "true" : "false");
}

/* Write a string. Any bytes are allowed: see put_json_string in base/escape.h. */
void json_add_text(buffer *out, const char *key, pz_text text);
void json_add_string(buffer *out, const char *key, const char *string);

void json_add_int(buffer *out, const char *key, int64_t value);

/* Writes a whole number as an integer, and any other with 15 significant digits. */
void json_add_number(buffer *out, const char *key, double value);

/* Writes one or more numbers in the same way, as elements of an array. */
void json_add_numbers(buffer *out, const double *values, size_t count);

/* Writes `value`, which must not be negative, divided by 10^decimals, with that many decimals. */
void json_add_fixed(buffer *out, const char *key, int64_t value, int decimals);

/* Writes positions as an array of [row, col] pairs. */
void json_add_cells(buffer *out, const char *key, const pz_pos *cells, size_t count);

#endif
