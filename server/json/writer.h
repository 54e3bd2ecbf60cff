/* Writes JSON straight into a buffer. Commas come by themselves. A `key` is a literal that needs no
 * escaping, or NULL for an element of an array. */
#ifndef JSON_WRITER_H
#define JSON_WRITER_H

#include "base/buffer.h"

/* Begins a value that the caller goes on to write. */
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

/* `json` is a whole value, or the bracket that opens one. */
static inline void json_add_raw(buffer *out, const char *key, const char *json) {
    json_add_key(out, key);
    put(out, json);
}

static inline void json_add_bool(buffer *out, const char *key, bool value) {
    json_add_raw(out, key, value ? "true" : "false");
}

/* NUL and bytes that are not UTF-8 become U+FFFD, and other control characters are escaped, so the
 * result is safe in a log or on a terminal as well. */
void json_add_text(buffer *out, const char *key, pz_text text);
void json_add_string(buffer *out, const char *key, const char *string);

void json_add_int(buffer *out, const char *key, int64_t value);

/* Whole numbers as integers, others to 15 digits. */
void json_add_number(buffer *out, const char *key, double value);

/* `value` divided by ten to the `decimals`, with just that many. It must not be negative. */
void json_add_fixed(buffer *out, const char *key, int64_t value, int decimals);

void json_add_cells(buffer *out, const char *key, const pz_pos *cells, size_t count);

#endif
