#include "json/writer.h"

#include "puzzled/text.h"

enum { MAX_DIGITS = 20, CELL_SIZE = sizeof ",[-2147483648,-2147483648]" };

static bool is_plain(char c) {
    return c >= ' ' && c < 0x7F && c != '"' && c != '\\';
}

/* Returns how many bytes of `rest` it stood for. */
static size_t put_special(buffer *out, pz_text rest) {
    const unsigned char *bytes = (const unsigned char *)rest.bytes;
    size_t size = pz_text_character_size(rest);
    if (size == 0 || bytes[0] == 0) {
        put(out, "\\ufffd");
    } else if (bytes[0] == '"' || bytes[0] == '\\' || bytes[0] == '\n') {
        put_bytes(out, (char[]){'\\', (char)(bytes[0] == '\n' ? 'n' : bytes[0])}, 2);
    } else if (size == 1 || (bytes[0] == 0xC2 && bytes[1] < 0xA0)) {
        static const char hex[] = "0123456789abcdef";
        put_bytes(
            out,
            (char[]){'\\', 'u', '0', '0', hex[bytes[size - 1] / 16], hex[bytes[size - 1] % 16]}, 6);
    } else {
        put_bytes(out, rest.bytes, size);
    }
    return size ? size : 1;
}

void json_add_text(buffer *out, const char *key, pz_text text) {
    json_add_raw(out, key, "\"");
    for (size_t at = 0; at < text.size;) {
        size_t start = at;
        while (at < text.size && is_plain(text.bytes[at])) {
            at++;
        }
        put_bytes(out, text.bytes + start, at - start);
        at += at < text.size ? put_special(out, (pz_text){text.bytes + at, text.size - at}) : 0;
    }
    put_char(out, '"');
}

void json_add_string(buffer *out, const char *key, const char *string) {
    json_add_text(out, key, pz_text_of(string));
}

static inline char *write_int(char *to, int64_t value, int least_digits) {
    *to = '-';
    to += value < 0;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    char digits[MAX_DIGITS];
    int count = 0;
    for (; rest > 0 || count < least_digits; rest /= 10) {
        digits[count++] = (char)('0' + rest % 10);
    }
    while (count > 0) {
        *to++ = digits[--count];
    }
    return to;
}

static void put_int(buffer *out, int64_t value, int least_digits) {
    char *room = buffer_room(out, MAX_DIGITS + 1);
    out->size += room ? (size_t)(write_int(room, value, least_digits) - room) : 0;
}

void json_add_int(buffer *out, const char *key, int64_t value) {
    json_add_key(out, key);
    put_int(out, value, 1);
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
    int64_t unit = 1;
    for (int i = 0; i < decimals; i++) {
        unit *= 10;
    }
    json_add_int(out, key, value / unit);
    put_char(out, '.');
    put_int(out, value % unit, decimals);
}

/* A path may have millions of these, and nearly all have four digits at most. A leading zero is
 * written over. */
static inline char *write_coordinate(char *to, int value) {
    unsigned number = (unsigned)value;
    if (number > 9999) {
        return write_int(to, value, 1);
    }
    *to = (char)('0' + number / 1000);
    to += number >= 1000;
    *to = (char)('0' + number / 100 % 10);
    to += number >= 100;
    *to = (char)('0' + number / 10 % 10);
    to += number >= 10;
    *to = (char)('0' + number % 10);
    return to + 1;
}

void json_add_cells(buffer *out, const char *key, const pz_pos *cells, size_t count) {
    json_add_raw(out, key, "[");
    char *to = NULL;
    for (size_t i = 0; i < count && (to = buffer_room(out, CELL_SIZE)); i++) {
        *to = ',';
        to += i > 0;
        *to++ = '[';
        to = write_coordinate(to, cells[i].row);
        *to++ = ',';
        to = write_coordinate(to, cells[i].col);
        *to++ = ']';
        out->size = (size_t)(to - out->bytes);
    }
    put_char(out, ']');
}
