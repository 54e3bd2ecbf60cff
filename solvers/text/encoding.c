/* Turns the bytes of a file into UTF-8, with the C library's iconv. On glibc that loads the gconv
 * modules, so a container image must carry them: see the Dockerfile. */
#include <errno.h>
#include <fnmatch.h>
#include <iconv.h>

#include "core/budget_internal.h"
#include "text/lines.h"

/* How many bytes are converted between two polls of the budget. */
enum { WINDOW = 16384 };

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

typedef struct {
    const char *name;   /* for iconv_open */
    size_t unit_size;   /* the bytes to skip where the text has no valid character */
    size_t most_growth; /* bytes of UTF-8 for each byte of the text */
    bool passes_utf8;   /* valid UTF-8 is copied, and only the other bytes are converted */
} encoding;

static const encoding UTF8_OR_LATIN1 = {"ISO-8859-1", 1, 2, true};
static const encoding UTF16_LITTLE_ENDIAN = {"UTF-16LE", 2, 2, false};
static const encoding UTF16_BIG_ENDIAN = {"UTF-16BE", 2, 2, false};

/* Copies the valid UTF-8 at the start of `rest`. Returns the size of the run of other bytes that
 * follows it. Looks at little more than one window. */
static size_t copy_utf8(pz_text *rest, char **out) {
    size_t valid = pz_utf8_prefix_size(*rest, WINDOW);
    *out = mempcpy(*out, rest->bytes, valid);
    *rest = text_after(*rest, valid);
    size_t other = 0;
    while (other < rest->size && other < WINDOW &&
           pz_text_character_size(text_after(*rest, other)) == 0) {
        other++;
    }
    return other;
}

/* Converts the first `size` bytes of `rest`, or as many as are whole, valid characters. */
static void convert_part(iconv_t converter, const encoding *from, pz_text *rest, size_t size,
                         char **out) {
    char *in = (char *)rest->bytes;
    size_t left = size;
    size_t room = size * from->most_growth;
    if (iconv(converter, &in, &left, out, &room) == (size_t)-1 && left == size) {
        *out = stpcpy(*out, REPLACEMENT_CHARACTER);
        left -= size < from->unit_size ? size : from->unit_size;
    }
    *rest = text_after(*rest, size - left);
}

static bool convert_with(pz_budget *budget, iconv_t converter, const encoding *from,
                         pz_text *text) {
    char *utf8 =
        PZ_NEW(&budget->kept, char, from->most_growth * text->size + sizeof REPLACEMENT_CHARACTER);
    if (!utf8) {
        return false;
    }
    char *out = utf8;
    for (pz_text rest = *text; rest.size > 0;) {
        const char *before = out;
        size_t size = from->passes_utf8 ? copy_utf8(&rest, &out) : first_bytes(rest, WINDOW).size;
        if (size > 0) {
            convert_part(converter, from, &rest, size, &out);
        }
        if (!pz_spend(budget, 16 + (size_t)(out - before))) {
            return false;
        }
    }
    *out = '\0';
    *text = text_between(utf8, out);
    return true;
}

static bool convert(pz_budget *budget, const encoding *from, pz_text *text) {
    iconv_t converter = iconv_open("UTF-8", from->name);
    if ((intptr_t)converter == -1) {
        /* Every system has the built-in encodings, so only memory can have been lacking. */
        if (errno != EINVAL || from->passes_utf8 || from->unit_size == 2) {
            pz_note_no_memory(budget);
        }
        return false;
    }
    bool converted = convert_with(budget, converter, from, text);
    iconv_close(converter);
    return converted;
}

/* Returns the encoding that the first bytes of a text announce, and drops its byte order mark.
 * UTF-16 without a mark announces itself by the NUL in each of its first two characters. */
static const encoding *take_signature(pz_text *text) {
    const char *b = text->bytes;
    bool may_be_utf16 = text->size >= 4 && text->size % 2 == 0;
    if (skip_prefix(text, "\xFF\xFE") || (may_be_utf16 && b[0] && !b[1] && b[2] && !b[3])) {
        return &UTF16_LITTLE_ENDIAN;
    }
    if (skip_prefix(text, "\xFE\xFF") || (may_be_utf16 && !b[0] && b[1] && !b[2] && b[3])) {
        return &UTF16_BIG_ENDIAN;
    }
    skip_prefix(text, "\xEF\xBB\xBF");
    return &UTF8_OR_LATIN1;
}

static bool is_ascii(char c) {
    return (c & 0x80) == 0;
}

bool pz_text_decode(pz_budget *budget, pz_text *text) {
    const encoding *from = take_signature(text);
    if (!from->passes_utf8) {
        return convert(budget, from, text);
    }
    /* ASCII is passed without a poll, so that a request is not held up before its own time limit
     * has been read from it. */
    for (pz_text rest = text_after(*text, span_at_start(*text, is_ascii)); rest.size > 0;) {
        size_t valid = pz_utf8_prefix_size(rest, WINDOW);
        if (valid == 0) {
            return convert(budget, from, text);
        }
        if (!pz_spend(budget, valid)) {
            return false;
        }
        rest = text_after(rest, valid);
        rest = text_after(rest, span_at_start(rest, is_ascii));
    }
    return true;
}

/* The name comes from a user's file, so iconv gets only those of simple lookup tables. */
bool pz_text_decode_from(pz_budget *budget, const char *name, pz_text *text) {
    static const char *const allowed[] = {"ISO-8859-[1-9]", "ISO-8859-1[0-6]", "windows-125[0-7]",
                                          "KOI8-[RU]"};
    for (size_t i = 0; i < sizeof allowed / sizeof *allowed; i++) {
        if (fnmatch(allowed[i], name, FNM_CASEFOLD) == 0) {
            return convert(budget, &(encoding){name, 1, 3, false}, text);
        }
    }
    return false;
}
