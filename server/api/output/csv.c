/* Writes the cells of a CSV table. */
#include "api/output/csv.h"

#include <inttypes.h>
#include <unictype.h>
#include <unistr.h>

#include "puzzled/text.h"

enum { BLANK_BRAILLE_PATTERN = 0x2800 };

static bool is_blank_or_invisible(ucs4_t c) {
    return uc_is_property_white_space(c) || uc_is_property_default_ignorable_code_point(c) ||
           uc_is_general_category_withtable(c, UC_CATEGORY_MASK_Cc | UC_CATEGORY_MASK_Cf) ||
           c == BLANK_BRAILLE_PATTERN;
}

/* Spreadsheets for East Asian languages take the full-width signs too. */
static bool starts_formula(ucs4_t c) {
    return c != 0 && u32_strchr(U"=+-@\t\r\n\uFF1D\uFF0B\uFF0D\uFF20", c);
}

/* Some spreadsheets skip what can't be seen at the start of a cell before they look for a formula.
 */
static bool looks_like_formula(pz_text text) {
    ucs4_t c = ' ';
    for (size_t at = 0; at < text.size && is_blank_or_invisible(c) && !starts_formula(c);) {
        at += (size_t)u8_mbtouc(&c, (const uint8_t *)text.bytes + at, text.size - at);
    }
    return starts_formula(c);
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
