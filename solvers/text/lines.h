/* Small operations on pz_text, for the readers of all puzzles: splitting a text into lines and
 * words, trimming it, and classifying ASCII characters whatever the locale. None of them copies. */
#ifndef PZ_TEXT_LINES_H
#define PZ_TEXT_LINES_H

#include <string.h>
#include <strings.h>

#include "puzzled/text.h"
#include "text/span.h"

/* Takes the next line off `rest`. Lines end in LF, CRLF or CR. Returns false at the end. */
bool pz_next_line(pz_text *rest, pz_text *line);

/* Takes the last line off `rest`. Returns false when there is none left. */
bool pz_previous_line(pz_text *rest, pz_text *line);

/* Takes the next run of non-blank characters off a line. Returns false at the end. */
bool pz_next_word(pz_text *rest, pz_text *word);

/* Takes the digits off the start of `rest`, and returns their number, or `cap` if that is less. */
size_t pz_take_digits(pz_text *rest, size_t cap);

/* Whether the line is just `count` whole numbers between blanks. They are capped at a billion. */
bool pz_line_of_numbers(pz_text line, int *numbers, size_t count);

/* Counts the characters of UTF-8 text. */
size_t pz_count_characters(pz_text text);

/* Returns how many bytes at the start of a text are valid UTF-8. Stops once it has `enough`. */
size_t pz_utf8_prefix_size(pz_text text, size_t enough);

/* The steps to spend from a budget for one quick pass over a line. */
static inline size_t steps_for(pz_text line) {
    return 8 + line.size / 8;
}

static inline bool is_blank(char c) {
    return (c == ' ') | (c == '\t');
}

static inline bool is_white_space(char c) {
    return (c == ' ') + (c >= '\t' && c <= '\r');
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

/* Whether the byte is the first of a UTF-8 character. */
static inline bool starts_character(char c) {
    return (c & 0xC0) != 0x80;
}

static inline char to_upper(char c) {
    return (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
}

static inline char to_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool is_letter(char c) {
    return to_upper(c) >= 'A' && to_upper(c) <= 'Z';
}

/* Whether `c` is one of the characters of `set`. NUL never is. */
static inline bool is_one_of(char c, const char *set) {
    return c != '\0' && strchr(set, c) != NULL;
}

static inline pz_text text_after(pz_text text, size_t skipped) {
    return (pz_text){text.bytes + skipped, text.size - skipped};
}

static inline pz_text text_between(const char *start, const char *end) {
    return (pz_text){start, (size_t)(end - start)};
}

static inline const char *text_end(pz_text text) {
    return text.bytes + text.size;
}

/* The first `most` bytes of a text, or all of a shorter one. */
static inline pz_text first_bytes(pz_text text, size_t most) {
    return (pz_text){text.bytes, text.size < most ? text.size : most};
}

/* The first character of a text that is not empty; one byte, if that is not UTF-8. */
static inline pz_text first_character(pz_text text) {
    size_t size = (text.bytes[0] & 0x80) ? pz_text_character_size(text) : 1;
    return (pz_text){text.bytes, size ? size : 1};
}

static inline bool text_holds(pz_text text, char c) {
    return text.size > 0 && memchr(text.bytes, c, text.size) != NULL;
}

static inline bool text_holds_any(pz_text text, const char *characters) {
    while (*characters && !text_holds(text, *characters)) {
        characters++;
    }
    return *characters != '\0';
}

static inline bool text_holds_string(pz_text text, const char *part) {
    return text.size > 0 && memmem(text.bytes, text.size, part, strlen(part)) != NULL;
}

static inline bool texts_equal(pz_text a, pz_text b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.bytes, b.bytes, a.size) == 0);
}

/* Whether the text starts with `word`, in any letter case. */
static inline bool starts_with_word(pz_text text, const char *word) {
    return text.size >= strlen(word) && strncasecmp(text.bytes, word, strlen(word)) == 0;
}

/* Whether the text is `word`, in any letter case. */
static inline bool is_word(pz_text text, const char *word) {
    return text.size == strlen(word) && starts_with_word(text, word);
}

/* The same for any of some words, which end in NULL. */
static inline bool is_any_word(pz_text text, const char *const *words) {
    while (*words && !is_word(text, *words)) {
        words++;
    }
    return *words != NULL;
}

/* Takes the next run of characters that are not separators off `rest`. Returns false at the end. */
static inline bool next_token(pz_text *rest, character_test *separates, pz_text *token) {
    *rest = text_after(*rest, span_at_start(*rest, separates));
    *token = (pz_text){rest->bytes, span_before(*rest, separates)};
    *rest = text_after(*rest, token->size);
    return token->size > 0;
}

/* If the text starts with exactly `prefix`, takes that off and returns true. */
static inline bool skip_prefix(pz_text *text, const char *prefix) {
    bool found = texts_equal(first_bytes(*text, strlen(prefix)), pz_text_of(prefix));
    if (found) {
        *text = text_after(*text, strlen(prefix));
    }
    return found;
}

/* These three take spaces and tabs off a text. */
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
