/* Splits text into lines and trims them. */
#ifndef PZ_TEXT_LINES_H
#define PZ_TEXT_LINES_H

#include <string.h>

#include "puzzled/text.h"
#include "text/span.h"

/* Takes the next line off `rest`. Lines end in LF, CRLF or CR. False at the end. */
bool pz_next_line(pz_text *rest, pz_text *line);

/* Takes the next run of non-blank characters off a line. False at the end. */
bool pz_next_word(pz_text *rest, pz_text *word);

/* Takes the digits off the start of `rest`, and returns their number, or `cap` if that is less. */
size_t pz_take_digits(pz_text *rest, size_t cap);

size_t pz_count_characters(pz_text text);

/* Whether the line is just `count` whole numbers. They are capped at a billion. */
bool pz_line_of_numbers(pz_text line, int *numbers, size_t count);

/* What looking over a line costs, in steps. */
static inline size_t steps_for(pz_text line) {
    return 8 + line.size / 8;
}

static inline bool is_blank(char c) {
    return (c == ' ') | (c == '\t');
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_zero(char c) {
    return c == '0';
}

static inline bool is_space(char c) {
    return c == ' ';
}

/* In UTF-8. */
static inline bool starts_character(char c) {
    return (c & 0xC0) != 0x80;
}

static inline char to_upper(char c) {
    return (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
}

static inline bool is_letter(char c) {
    return to_upper(c) >= 'A' && to_upper(c) <= 'Z';
}

static inline pz_text text_after(pz_text text, size_t skipped) {
    return (pz_text){text.bytes + skipped, text.size - skipped};
}

static inline bool text_holds(pz_text text, char c) {
    return text.size > 0 && memchr(text.bytes, c, text.size) != NULL;
}

static inline pz_text trim_start(pz_text text) {
    return text.size > 0 ? text_after(text, span_at_start(text, is_blank)) : text;
}

static inline pz_text trim_end(pz_text text) {
    return (pz_text){text.bytes, text.size - span_at_end(text, is_blank)};
}

static inline pz_text trim(pz_text text) {
    return trim_end(trim_start(text));
}

#endif
