/* Splits text into lines, words and whole numbers. */
#include "text/lines.h"

enum { NUMBER_CAP = 1000000000, LINE_WINDOW = 256 };

pz_text pz_text_of(const char *string) {
    return (pz_text){string, strlen(string)};
}

/* The size of the first line. It searches a window at a time: otherwise, in a text with only one
 * kind of line end, every line would search the whole rest of the text for the other kind. */
static size_t line_size(pz_text text) {
    for (size_t at = 0; at < text.size; at += LINE_WINDOW) {
        const char *window = text.bytes + at;
        size_t size = text.size - at < LINE_WINDOW ? text.size - at : LINE_WINDOW;
        const char *feed = memchr(window, '\n', size);
        const char *carriage = memchr(window, '\r', feed ? (size_t)(feed - window) : size);
        if (carriage || feed) {
            return (size_t)((carriage ? carriage : feed) - text.bytes);
        }
    }
    return text.size;
}

/* The size of the line end that `end` starts with. A file converted to CRLF twice has CR CR LF. */
static size_t line_end_size(pz_text end) {
    if (end.size >= 3 && memcmp(end.bytes, "\r\r\n", 3) == 0) {
        return 3;
    }
    return end.size >= 2 && memcmp(end.bytes, "\r\n", 2) == 0 ? 2 : end.size > 0;
}

bool pz_next_line(pz_text *rest, pz_text *line) {
    if (rest->size == 0) {
        return false;
    }
    *line = (pz_text){rest->bytes, line_size(*rest)};
    pz_text end = text_after(*rest, line->size);
    *rest = text_after(end, line_end_size(end));
    return true;
}

static bool is_in_line(char c) {
    return (c != '\n') & (c != '\r');
}

bool pz_previous_line(pz_text *rest, pz_text *line) {
    if (rest->size == 0) {
        return false;
    }
    size_t end_size = rest->size < 3 ? rest->size : 3;
    for (; end_size > 0; end_size--) {
        pz_text end = text_after(*rest, rest->size - end_size);
        if (!is_in_line(end.bytes[0]) && line_end_size(end) == end_size) {
            break;
        }
    }
    rest->size -= end_size;
    *line = text_after(*rest, rest->size - span_at_end(*rest, is_in_line));
    rest->size -= line->size;
    return true;
}

bool pz_next_word(pz_text *rest, pz_text *word) {
    return next_token(rest, is_blank, word);
}

size_t pz_take_digits(pz_text *rest, size_t cap) {
    pz_text digits = {rest->bytes, span_at_start(*rest, is_digit)};
    *rest = text_after(*rest, digits.size);
    size_t number = 0;
    for (size_t i = span_at_start(digits, is_zero); i < digits.size && number < cap; i++) {
        number = number > cap / 10 ? cap : number * 10 + (size_t)(digits.bytes[i] - '0');
    }
    return number < cap ? number : cap;
}

bool pz_line_of_numbers(pz_text line, int *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        line = trim_start(line);
        if (line.size == 0 || !is_digit(line.bytes[0])) {
            return false;
        }
        numbers[i] = (int)pz_take_digits(&line, NUMBER_CAP);
    }
    return trim_start(line).size == 0;
}
