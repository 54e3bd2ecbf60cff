/* Removes invisible characters from a text, and turns no-break spaces into plain ones. */
#include "core/budget_internal.h"
#include "text/lines.h"

enum { WINDOW = 16384 };

/* Characters that web pages and editors put in a text without showing them. */
static const struct {
    const char *bytes;
    bool is_space; /* it becomes a space; the others are dropped */
} INVISIBLE[] = {
    {"\xC2\xA0", true},      /* no-break space */
    {"\xE2\x80\xAF", true},  /* narrow no-break space */
    {"\xE2\x80\x87", true},  /* figure space */
    {"\xE2\x80\x8B", false}, /* zero-width space */
    {"\xE2\x80\x8E", false}, /* left-to-right mark */
    {"\xE2\x81\xA0", false}, /* word joiner */
    {"\xEF\xBB\xBF", false}, /* the byte order mark of a file joined to another */
    {"\x1A", false},         /* the end-of-file mark of DOS */
};
enum { INVISIBLE_COUNT = sizeof INVISIBLE / sizeof *INVISIBLE };

/* The index of the entry that `rest` starts with; INVISIBLE_COUNT if there is none. */
static size_t invisible_at(pz_text rest) {
    size_t i = 0;
    while (i < INVISIBLE_COUNT &&
           (rest.bytes[0] != INVISIBLE[i].bytes[0] || !skip_prefix(&rest, INVISIBLE[i].bytes))) {
        i++;
    }
    return i;
}

static bool starts_no_invisible(char c) {
    return (c != '\xC2') & (c != '\xE2') & (c != '\xEF') & (c != '\x1A');
}

/* How many of the first `most` bytes come before any invisible character. */
static size_t visible_size(pz_text text, size_t most) {
    pz_text window = first_bytes(text, most);
    size_t size = 0;
    while (size < window.size) {
        size += span_at_start(text_after(window, size), starts_no_invisible);
        if (size == window.size || invisible_at(text_after(text, size)) < INVISIBLE_COUNT) {
            break;
        }
        size++;
    }
    return size;
}

const char *pz_text_find_untidy(pz_text text) {
    size_t size = visible_size(text, text.size);
    return size < text.size ? text.bytes + size : NULL;
}

/* Moves `rest` on to its first invisible character, or its end. With `out`, copies what it passes.
 */
static bool pass_visible(pz_budget *budget, pz_text *rest, char **out) {
    for (size_t size = WINDOW; size == WINDOW && rest->size > 0; *rest = text_after(*rest, size)) {
        size = visible_size(*rest, WINDOW);
        if (out) {
            *out = mempcpy(*out, rest->bytes, size);
        }
        if (!pz_spend(budget, 8 + size / 8)) {
            return false;
        }
    }
    return true;
}

static bool copy_tidied(pz_budget *budget, pz_text *text) {
    char *copy = PZ_NEW(&budget->kept, char, text->size);
    char *out = copy;
    for (pz_text rest = *text; copy && pass_visible(budget, &rest, &out);) {
        if (rest.size == 0) {
            *text = (pz_text){copy, (size_t)(out - copy)};
            return true;
        }
        size_t which = invisible_at(rest);
        *out = ' ';
        out += INVISIBLE[which].is_space;
        rest = text_after(rest, strlen(INVISIBLE[which].bytes));
    }
    return false;
}

bool pz_text_tidy(pz_budget *budget, pz_text *text) {
    if (!pz_text_decode(budget, text)) {
        return false;
    }
    pz_text rest = *text;
    return pass_visible(budget, &rest, NULL) && (rest.size == 0 || copy_tidied(budget, text));
}
