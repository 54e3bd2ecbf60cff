/* Writes JSON numbers, strings and lists of positions. */
#include "json/writer.h"

#include <endian.h>
#include <math.h>
#include <stdio.h>

#include "base/escape.h"
#include "puzzled/text.h"

enum { LONGEST_POSITION = sizeof ",[9999,9999]", LARGEST_SHORT_COORDINATE = 9999 };
enum { LONGEST_NUMBER = 32, EIGHT_DIGITS = 100000000 };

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

/* Writes the digits of a number below 10^8, and returns their end. All eight are worked out at once
 * in one word, so that no branch depends on how many there are. It may write 8 bytes. */
static inline char *write_digits(char *to, uint64_t number, int least_digits) {
    uint64_t word = number / 10000 | number % 10000 << 32;
    uint64_t hundreds = word * 10486 >> 20 & UINT64_C(0x0000007F0000007F);
    word = hundreds | (word - 100 * hundreds) << 16;
    uint64_t tens = word * 103 >> 10 & UINT64_C(0x000F000F000F000F);
    word = tens | (word - 10 * tens) << 8;
    int zeros = __builtin_ctzll(word | UINT64_C(1) << 8 * (8 - least_digits)) / 8;
    word = htole64((word | UINT64_C(0x3030303030303030)) >> 8 * zeros);
    memcpy(to, &word, sizeof word);
    return to + 8 - zeros;
}

/* The same below 10^16. */
static char *write_long_digits(char *to, uint64_t number, int least_digits) {
    if (number < EIGHT_DIGITS && least_digits <= 8) {
        return write_digits(to, number, least_digits);
    }
    to = write_digits(to, number / EIGHT_DIGITS, least_digits > 8 ? least_digits - 8 : 1);
    return write_digits(to, number % EIGHT_DIGITS, 8);
}

/* As "%.15g" writes a number from 0.1 to 10^14, but many times faster. NULL if the product
 * below has been rounded to a half, which hides the side that it was on. */
static char *write_fraction(char *to, double value) {
    int decimals = 15;
    uint64_t unit = UINT64_C(1000000000000000);
    uint64_t whole = (uint64_t)value;
    for (uint64_t power = 1; power <= whole; power *= 10) {
        decimals--;
        unit /= 10;
    }
    double scaled = (value - (double)whole) * (double)unit;
    uint64_t fraction = (uint64_t)scaled;
    double rest = scaled - (double)fraction;
    if (rest == 0.5) {
        return NULL;
    }
    fraction += rest > 0.5;
    to = write_long_digits(to, whole + (fraction == unit), 1);
    if (fraction > 0 && fraction < unit) {
        *to++ = '.';
        for (to = write_long_digits(to, fraction, decimals); to[-1] == '0';) {
            to--;
        }
    }
    return to;
}

static char *write_any_number(char *to, double value) {
    bool is_whole = value > -1e18 && value < 1e18 && value == (double)(int64_t)value;
    char *end = !is_whole && value >= 0.1 && value < 1e14 ? write_fraction(to, value) : NULL;
    return end ? end : to + snprintf(to, LONGEST_NUMBER, is_whole ? "%.0f" : "%.15g", value);
}

/* It needs room for LONGEST_NUMBER bytes. */
static inline char *write_number(char *to, double value) {
    if (!(fabs(value) < EIGHT_DIGITS) || value != (double)(int32_t)value) {
        return write_any_number(to, value);
    }
    *to = '-';
    return write_digits(to + (value < 0), (uint32_t)fabs(value), 1);
}

void json_add_number(buffer *out, const char *key, double value) {
    json_add_key(out, key);
    char *to = buffer_room(out, LONGEST_NUMBER);
    if (to) {
        out->size += (size_t)(write_number(to, value) - to);
    }
}

void json_add_numbers(buffer *out, const double *values, size_t count) {
    json_add_key(out, NULL);
    char *to = buffer_room(out, count * (LONGEST_NUMBER + 1));
    if (to) {
        for (size_t i = 0; i < count; i++) {
            to = write_number(to, values[i]);
            *to++ = ',';
        }
        out->size = (size_t)(to - 1 - out->bytes);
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
