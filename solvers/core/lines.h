/* Splits text into lines and trims them. */
#ifndef PZ_CORE_LINES_H
#define PZ_CORE_LINES_H

#include "puzzled/text.h"

/* Takes the next line off `rest`. Lines end in LF, CRLF or CR. False at the end. */
bool pz_next_line(pz_text *rest, pz_text *line);

/* Takes the next run of non-blank characters off a line. False at the end. */
bool pz_next_word(pz_text *rest, pz_text *word);

/* Whether the line is just `count` whole numbers. They are capped at a billion. */
bool pz_line_of_numbers(pz_text line, int *numbers, size_t count);

static inline bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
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

static inline pz_text trim_start(pz_text text) {
    while (text.size > 0 && is_blank(text.bytes[0])) {
        text = text_after(text, 1);
    }
    return text;
}

static inline pz_text trim_end(pz_text text) {
    while (text.size > 0 && is_blank(text.bytes[text.size - 1])) {
        text.size--;
    }
    return text;
}

static inline pz_text trim(pz_text text) {
    return trim_end(trim_start(text));
}

#endif
