/* Text in any of the encodings that editors save becomes UTF-8. */
#include <string.h>

#include "core/budget_internal.h"
#include "text/lines.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

typedef enum { UTF8, LATIN1, UTF16_LITTLE, UTF16_BIG, UNDECIDED } encoding;

size_t pz_text_character_size(pz_text text) {
    const unsigned char *bytes = (const unsigned char *)text.bytes;
    if (text.size == 0 || bytes[0] < 0x80) {
        return text.size > 0;
    }
    size_t size = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4 || size > text.size) {
        return 0;
    }
    uint32_t code = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    static const uint32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < least_code[size] || code > 0x10FFFF || surrogate ? 0 : size;
}

static bool is_ascii(char c) {
    return (c & 0x80) == 0;
}

/* Only the slow part polls, so a plain text is not held up before its time limit has been read. */
static encoding utf8_or_latin1(pz_budget *budget, pz_text rest) {
    while (rest.size > 0) {
        size_t size = span_at_start(rest, is_ascii);
        if (size == 0 && !pz_spend(budget, 2)) {
            return UNDECIDED;
        }
        if (size == 0 && (size = pz_text_character_size(rest)) == 0) {
            return LATIN1;
        }
        rest = text_after(rest, size);
    }
    return UTF8;
}

static bool skip_prefix(pz_text *text, const char *prefix) {
    size_t size = strlen(prefix);
    if (text->size < size || memcmp(text->bytes, prefix, size) != 0) {
        return false;
    }
    *text = (pz_text){text->bytes + size, text->size - size};
    return true;
}

/* Drops the byte order mark. UTF-16 without one shows by the NUL in each ASCII character. */
static encoding detect(pz_budget *budget, pz_text *text) {
    if (skip_prefix(text, "\xFF\xFE")) {
        return UTF16_LITTLE;
    }
    if (skip_prefix(text, "\xFE\xFF")) {
        return UTF16_BIG;
    }
    const char *b = text->bytes;
    if (text->size >= 4 && text->size % 2 == 0 && !b[0] != !b[1] && !b[0] == !b[2] &&
        !b[1] == !b[3]) {
        return b[0] ? UTF16_LITTLE : UTF16_BIG;
    }
    skip_prefix(text, "\xEF\xBB\xBF");
    return utf8_or_latin1(budget, *text);
}

static uint32_t utf16_unit(pz_text text, size_t at, encoding order) {
    if (at + 2 > text.size) {
        return REPLACEMENT_CHARACTER;
    }
    const unsigned char *pair = (const unsigned char *)text.bytes + at;
    return (uint32_t)pair[order == UTF16_LITTLE] << 8 | pair[order == UTF16_BIG];
}

static uint32_t next_code(pz_text text, size_t *at, encoding from) {
    if (from == LATIN1) {
        return (unsigned char)text.bytes[(*at)++];
    }
    uint32_t unit = utf16_unit(text, *at, from);
    *at += 2;
    if (unit < 0xD800 || unit > 0xDFFF) {
        return unit;
    }
    uint32_t low = utf16_unit(text, *at, from);
    if (unit > 0xDBFF || low < 0xDC00 || low > 0xDFFF) {
        return REPLACEMENT_CHARACTER;
    }
    *at += 2;
    return 0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00);
}

static char *put_utf8(char *out, uint32_t code) {
    static const unsigned char lead[] = {0, 0xC0, 0xE0, 0xF0};
    int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(lead[trailing] | code >> 6 * trailing);
    while (trailing-- > 0) {
        *out++ = (char)(0x80 | (code >> 6 * trailing & 0x3F));
    }
    return out;
}

bool pz_text_decode(pz_budget *budget, pz_text *text) {
    encoding from = detect(budget, text);
    if (from == UTF8 || from == UNDECIDED) {
        return from == UTF8;
    }
    char *decoded = PZ_NEW(&budget->kept, char, 2 * text->size + 2);
    if (!decoded) {
        return false;
    }
    char *out = decoded;
    for (size_t at = 0; at < text->size;) {
        if (!pz_spend(budget, 1)) {
            return false;
        }
        out = put_utf8(out, next_code(*text, &at, from));
    }
    *out = '\0';
    *text = (pz_text){decoded, (size_t)(out - decoded)};
    return true;
}
