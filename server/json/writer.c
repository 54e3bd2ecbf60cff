/* Writes JSON numbers, strings and lists of positions. */
#include "json/writer.h"

#include "base/escape.h"
#include "puzzled/text.h"

enum { LONGEST_POSITION = sizeof ",[9999,9999]", LARGEST_SHORT_COORDINATE = 9999 };

void json_add_text(buffer *out, const char *key, pz_text text) {
    json_add_key(out, key);
    put_json_string(out, text);
}

void json_add_string(buffer *out, const char *key, const char *string) {
    json_add_text(out, key, pz_text_of(string));
}

void json_add_int(buffer *out, const char *key, int64_t value) {
    json_add_key(out, key);
    put_int(out, value);
}

void json_add_number(buffer *out, const char *key, double value) {
    if (value > -1e18 && value < 1e18 && value == (double)(int64_t)value) {
        json_add_int(out, key, (int64_t)value);
    } else {
        json_add_key(out, key);
        put_format(out, "%.15g", value);
    }
}

void json_add_fixed(buffer *out, const char *key, int64_t value, int decimals) {
    json_add_key(out, key);
    put_fixed(out, value, decimals);
}

/* Writes a number of up to four digits without a branch, and returns its end. Each digit is stored,
 * but the pointer does not move past a leading zero, so the next digit overwrites it. */
static inline char *write_coordinate(char *to, unsigned number) {
    *to = (char)('0' + number / 1000);
    to += number >= 1000;
    *to = (char)('0' + number / 100 % 10);
    to += number >= 100;
    *to = (char)('0' + number / 10 % 10);
    to += number >= 10;
    *to = (char)('0' + number % 10);
    return to + 1;
}

/* A path may have millions of positions, and nearly all have short coordinates. */
static inline void add_position(buffer *out, pz_pos cell, bool is_first) {
    unsigned row = (unsigned)cell.row;
    unsigned col = (unsigned)cell.col;
    if (row > LARGEST_SHORT_COORDINATE || col > LARGEST_SHORT_COORDINATE) {
        json_add_raw(out, NULL, "[");
        json_add_int(out, NULL, cell.row);
        json_add_int(out, NULL, cell.col);
        put_char(out, ']');
        return;
    }
    char *to = buffer_room(out, LONGEST_POSITION);
    if (to) {
        *to = ',';
        to += !is_first;
        *to++ = '[';
        to = write_coordinate(to, row);
        *to++ = ',';
        to = write_coordinate(to, col);
        *to++ = ']';
        out->size = (size_t)(to - out->bytes);
    }
}

void json_add_cells(buffer *out, const char *key, const pz_pos *cells, size_t count) {
    json_add_raw(out, key, "[");
    for (size_t i = 0; i < count && !out->failed; i++) {
        add_position(out, cells[i], i == 0);
    }
    put_char(out, ']');
}
