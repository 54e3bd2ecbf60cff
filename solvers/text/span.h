/* Measures a run of characters that pass a test, as strspn does, for all the text readers. A run
 * can be a whole 64 MiB body and there is no budget here to poll, so long runs are tested a block
 * at a time, in code that compilers vectorise. For that the test must have no branch: combine its
 * comparisons with + or &, and not with || or &&. */
#ifndef PZ_TEXT_SPAN_H
#define PZ_TEXT_SPAN_H

#include "puzzled/common.h"

enum { SPAN_BLOCK = 64 };

typedef bool character_test(char c);

static inline __attribute__((always_inline)) bool all_of_block(const char *block,
                                                               character_test *test, bool wanted) {
    uint8_t misses = 0;
    for (size_t i = 0; i < SPAN_BLOCK; i++) {
        misses |= (uint8_t)(test(block[i]) != wanted);
    }
    return misses == 0;
}

static inline __attribute__((always_inline)) size_t span_while(pz_text text, character_test *test,
                                                               bool wanted) {
    size_t size = 0;
    while (size < text.size && test(text.bytes[size]) == wanted) {
        size++;
        while (size % SPAN_BLOCK == 0 && text.size - size >= SPAN_BLOCK &&
               all_of_block(text.bytes + size, test, wanted)) {
            size += SPAN_BLOCK;
        }
    }
    return size;
}

/* How many characters at the start of the text pass the test, or come before the first that does.
 */
#define span_at_start(text, test) span_while(text, test, true)
#define span_before(text, test) span_while(text, test, false)

/* How many characters at the end of the text pass the test. */
static inline __attribute__((always_inline)) size_t span_at_end(pz_text text,
                                                                character_test *test) {
    size_t left = text.size;
    while (left > 0 && test(text.bytes[left - 1])) {
        left--;
        while (left % SPAN_BLOCK == 0 && left > 0 &&
               all_of_block(text.bytes + left - SPAN_BLOCK, test, true)) {
            left -= SPAN_BLOCK;
        }
    }
    return text.size - left;
}

#endif
