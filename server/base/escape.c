/* Escapes text as a JSON string, or by percent-encoding. */
#include "base/escape.h"

#include "puzzled/text.h"

static bool is_printable_ascii(char c) {
    return c >= ' ' && c < 0x7F;
}

static bool needs_no_json_escape(char c) {
    return is_printable_ascii(c) && c != '"' && c != '\\';
}

/* Appends `prefix`, and then the byte as two of the sixteen `digits`. */
static void put_hex_escape(buffer *out, const char *prefix, const char *digits, uint8_t byte) {
    put(out, prefix);
    put_char(out, digits[byte / 16]);
    put_char(out, digits[byte % 16]);
}

/* Appends the first character of `rest`, escaped if need be. Returns its length in bytes. */
static size_t put_json_character(buffer *out, pz_text rest) {
    const uint8_t *bytes = (const uint8_t *)rest.bytes;
    size_t size = pz_text_character_size(rest);
    if (size == 0 || bytes[0] == 0) {
        put(out, "\\ufffd");
        return 1;
    }
    bool is_c1_control = bytes[0] == 0xC2 && bytes[1] < 0xA0;
    if (bytes[0] == '\n') {
        put(out, "\\n");
    } else if (bytes[0] == '"' || bytes[0] == '\\') {
        put_char(out, '\\');
        put_char(out, rest.bytes[0]);
    } else if (size == 1 || is_c1_control) {
        put_hex_escape(out, "\\u00", "0123456789abcdef", bytes[size - 1]);
    } else {
        put_bytes(out, rest.bytes, size);
    }
    return size;
}

void put_json_string(buffer *out, pz_text text) {
    put_char(out, '"');
    for (size_t at = 0; at < text.size;) {
        size_t start = at;
        while (at < text.size && needs_no_json_escape(text.bytes[at])) {
            at++;
        }
        put_bytes(out, text.bytes + start, at - start);
        if (at < text.size) {
            at += put_json_character(out, (pz_text){text.bytes + at, text.size - at});
        }
    }
    put_char(out, '"');
}

void put_percent_encoded(buffer *out, pz_text text, const char *reserved) {
    for (size_t i = 0; i < text.size; i++) {
        char c = text.bytes[i];
        if (is_printable_ascii(c) && !strchr(reserved, c)) {
            put_char(out, c);
        } else {
            put_hex_escape(out, "%", "0123456789ABCDEF", (uint8_t)c);
        }
    }
}
