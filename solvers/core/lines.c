#include "core/lines.h"

#include <string.h>

#include "core/budget.h"

enum { NUMBER_CAP = 1000000000, LINE_WINDOW = 256 };

/* Characters that web pages and editors put in a text without showing them. */
static const struct {
    const char *bytes;
    bool is_space;
} UNSEEN[] = {
    {"\xC2\xA0", true},      /* no-break space */
    {"\xE2\x80\xAF", true},  /* narrow no-break space */
    {"\xE2\x80\x87", true},  /* figure space */
    {"\xE2\x80\x8B", false}, /* zero-width space */
    {"\xEF\xBB\xBF", false}, /* the byte order mark of a file joined to another */
    {"\x1A", false},         /* the end-of-file mark of DOS */
};
enum { UNSEEN_COUNT = sizeof UNSEEN / sizeof *UNSEEN };

pz_text pz_text_of(const char *string) {
    return (pz_text){string, strlen(string)};
}

static bool may_hold_unseen(pz_text text) {
    bool found = false;
    for (size_t i = 0; i < text.size; i++) {
        found |= ((unsigned char)text.bytes[i] >= 0xC2) | (text.bytes[i] == '\x1A');
    }
    return found;
}

/* Copies or replaces the start of `rest`, and returns how many bytes that took. */
static size_t copy_seen(pz_text rest, char **out) {
    for (size_t i = 0; i < UNSEEN_COUNT; i++) {
        size_t size = strlen(UNSEEN[i].bytes);
        if (rest.size >= size && memcmp(rest.bytes, UNSEEN[i].bytes, size) == 0) {
            **out = ' ';
            *out += UNSEEN[i].is_space;
            return size;
        }
    }
    *(*out)++ = rest.bytes[0];
    return 1;
}

const char *pz_text_find_untidy(pz_text text) {
    const char *first = NULL;
    for (size_t i = 0; i < UNSEEN_COUNT; i++) {
        const char *found = memmem(text.bytes, text.size, UNSEEN[i].bytes, strlen(UNSEEN[i].bytes));
        first = found && (!first || found < first) ? found : first;
    }
    return first;
}

bool pz_text_tidy(pz_budget *budget, pz_text *text) {
    if (!pz_text_decode(budget, text)) {
        return false;
    }
    if (!may_hold_unseen(*text)) {
        return true;
    }
    char *copy = PZ_NEW(&budget->kept, char, text->size);
    if (!copy) {
        return false;
    }
    char *out = copy;
    for (pz_text rest = *text; rest.size > 0; rest = text_after(rest, copy_seen(rest, &out))) {
        if (!pz_spend(budget, 2)) {
            return false;
        }
    }
    *text = (pz_text){copy, (size_t)(out - copy)};
    return true;
}

/* Looks a window at a time, or a text with one kind of line end would be searched to its end for
 * the other kind on every line. */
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

/* CR CR LF is what comes of converting a file to CRLF twice. */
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

bool pz_next_word(pz_text *rest, pz_text *word) {
    *rest = trim_start(*rest);
    *word = (pz_text){rest->bytes, 0};
    while (word->size < rest->size && !is_blank(rest->bytes[word->size])) {
        word->size++;
    }
    *rest = text_after(*rest, word->size);
    return word->size > 0;
}

bool pz_line_of_numbers(pz_text line, int *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        line = trim_start(line);
        size_t size_before = line.size;
        int64_t number = 0;
        for (; line.size > 0 && is_digit(line.bytes[0]); line = text_after(line, 1)) {
            number = number * 10 + (line.bytes[0] - '0');
            number = number < NUMBER_CAP ? number : NUMBER_CAP;
        }
        if (line.size == size_before) {
            return false;
        }
        numbers[i] = (int)number;
    }
    return trim_start(line).size == 0;
}
