/* Counts line breaks and characters, in loops that the compiler vectorises. */
#include "base/text_position.h"

#include <string.h>

enum { BLOCK = 128 };

/* Counts the bytes whose bits under `mask` equal `value`. Each block's count is kept in a single
 * byte, so that the compiler can use one vector lane for each byte of text. */
static size_t count_matches(const char *from, const char *end, uint8_t mask, uint8_t value) {
    size_t count = 0;
    while (from < end) {
        uint8_t in_block = 0;
        for (const char *stop = end - from < BLOCK ? end : from + BLOCK; from < stop; from++) {
            in_block = (uint8_t)(in_block + ((uint8_t)(*from & mask) == value));
        }
        count += in_block;
    }
    return count;
}

size_t count_byte(const char *from, const char *end, char byte) {
    return count_matches(from, end, 0xFF, (uint8_t)byte);
}

pz_pos text_position_of(pz_text text, const char *byte) {
    const char *last_break = memrchr(text.bytes, '\n', (size_t)(byte - text.bytes));
    const char *line = last_break ? last_break + 1 : text.bytes;
    int continuations = (int)count_matches(line, byte, 0xC0, 0x80);
    return (pz_pos){(int)count_byte(text.bytes, line, '\n'), (int)(byte - line) - continuations};
}
