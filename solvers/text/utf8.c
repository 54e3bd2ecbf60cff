/* Measures the characters of UTF-8 text. The C library does that only in a UTF-8 locale, which a
 * library can't count on. */
#include "text/lines.h"

enum { COUNT_BLOCK = 128 };

size_t pz_text_character_size(pz_text text) {
    const unsigned char *bytes = (const unsigned char *)text.bytes;
    if (text.size == 0 || bytes[0] < 0x80) {
        return text.size > 0;
    }
    size_t size = 2 + (size_t)(bytes[0] >= 0xE0) + (size_t)(bytes[0] >= 0xF0);
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4 || size > text.size) {
        return 0;
    }
    uint32_t code = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if (starts_character(text.bytes[i])) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    static const uint32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < least_code[size] || code > 0x10FFFF || is_surrogate ? 0 : size;
}

size_t pz_utf8_prefix_size(pz_text text, size_t enough) {
    size_t valid = 0;
    for (size_t size = 1; size > 0 && valid < enough; valid += size) {
        size = pz_text_character_size(text_after(text, valid));
    }
    return valid;
}

size_t pz_count_characters(pz_text text) {
    size_t count = 0;
    for (size_t at = 0; at < text.size; at += COUNT_BLOCK) {
        uint8_t in_block = 0; /* a byte, so that the compiler counts many at once */
        size_t end = text.size - at < COUNT_BLOCK ? text.size : at + COUNT_BLOCK;
        for (size_t i = at; i < end; i++) {
            in_block += starts_character(text.bytes[i]);
        }
        count += in_block;
    }
    return count;
}
