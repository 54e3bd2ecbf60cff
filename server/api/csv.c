/* Writes the cells of a CSV table. */
#include "api/csv.h"

#include <inttypes.h>

#include "puzzled/text.h"

/* Some spreadsheets skip blanks at the start of a cell before they look for a formula. */
static bool looks_like_formula(pz_text text) {
    size_t first = 0;
    while (first < text.size && text.bytes[first] == ' ') {
        first++;
    }
    return first < text.size && text.bytes[first] && strchr("=+-@\t\r\n", text.bytes[first]);
}

/* A semicolon or a tab separates cells in the spreadsheets of many countries. */
static bool needs_quotes(pz_text text) {
    for (size_t i = 0; i < text.size; i++) {
        if (strchr(",;\t\"\r\n", text.bytes[i])) {
            return true;
        }
    }
    return false;
}

void csv_add_text(buffer *out, pz_text text) {
    const char *quote = needs_quotes(text) ? "\"" : "";
    put_char(out, ',');
    put(out, quote);
    if (looks_like_formula(text)) {
        put_char(out, '\'');
    }
    for (size_t i = 0; i < text.size; i++) {
        if (text.bytes[i] == '"') {
            put(out, "\"\"");
        } else if (text.bytes[i] == '\0') {
            put(out, "\xEF\xBF\xBD"); /* U+FFFD, as in JSON replies */
        } else {
            put_char(out, text.bytes[i]);
        }
    }
    put(out, quote);
}

void csv_add_string(buffer *out, const char *string) {
    csv_add_text(out, pz_text_of(string ? string : ""));
}

void csv_add_int(buffer *out, int64_t value) {
    put_format(out, ",%" PRId64, value);
}

void csv_add_bool(buffer *out, bool value) {
    put(out, value ? ",true" : ",false");
}

void csv_skip_columns(buffer *out, const char *columns) {
    for (const char *at = columns; at && *at; at++) {
        if (*at == ',') {
            put_char(out, ',');
        }
    }
}
