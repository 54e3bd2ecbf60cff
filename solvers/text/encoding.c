/* Decodes with the C library's iconv. On glibc that loads the gconv modules, so a container image
 * must carry those of CHARSETS: see the Dockerfile. */
#include "text/encoding.h"

#include <errno.h>
#include <fnmatch.h>
#include <iconv.h>

#include "core/budget_internal.h"
#include "text/lines.h"

enum {
    WINDOW = 16384, /* how many bytes are looked at between two polls of the budget */
    MOST_GROWTH = 3 /* bytes of UTF-8 for each byte of a file */
};

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"
#define LEGACY_CHARSET "windows-1252"

/* A name comes from a user, so iconv gets only those of ordinary files. Its converters for charsets
 * with shift states have had overflows and endless loops. */
/* clang-format off */
static const char *const CHARSETS[] = {
    "utf-8", "UTF-16[LB]E", "UTF-32[LB]E", "US-ASCII", "ASCII",
    "ISO-8859-[1-9]", "ISO-8859-1[013-6]", "ISO8859-[1-9]", "ISO8859-1[013-6]", "latin[1-9]",
    "windows-125[0-8]", "cp125[0-8]", "windows-874", "KOI8-[RU]", "macintosh",
    "IBM437", "cp437", "IBM85[02]", "cp85[02]", "IBM866", "cp866",
    "Shift_JIS", "Shift-JIS", "SJIS", "windows-31J", "cp932", "EUC-JP", "EUC-KR", "cp949",
    "GB2312", "GBK", "GB18030", "cp936", "Big5", "cp950"};
/* clang-format on */

/* Each comes before any that is the start of it. */
static const struct {
    pz_text bytes;
    const char *charset;
} MARKS[] = {{{UTF8_MARK, 3}, UTF8_CHARSET},
             {{"\xFF\xFE\0\0", 4}, "UTF-32LE"},
             {{"\0\0\xFE\xFF", 4}, "UTF-32BE"},
             {{"\xFF\xFE", 2}, "UTF-16LE"},
             {{"\xFE\xFF", 2}, "UTF-16BE"}};

static bool is_named(const char *charset, const char *pattern) {
    return fnmatch(pattern, charset, FNM_CASEFOLD) == 0;
}

bool pz_is_wide_charset(const char *charset) {
    return is_named(charset, "UTF-[13][62]*");
}

/* The name to use for a declared charset; NULL if that is not read. `marked` is the charset of the
 * file's byte order mark, or NULL. */
static const char *resolve(const char *declared, const char *marked) {
    if (is_named(declared, "utf-8") || is_named(declared, "utf8")) {
        return UTF8_CHARSET;
    }
    if (is_named(declared, "UTF-16") || is_named(declared, "UTF-32")) {
        const char *little_endian = is_named(declared, "UTF-16") ? "UTF-16LE" : "UTF-32LE";
        return marked && starts_with_word(pz_text_of(marked), declared) ? marked : little_endian;
    }
    for (size_t i = 0; i < sizeof CHARSETS / sizeof *CHARSETS; i++) {
        if (is_named(declared, CHARSETS[i])) {
            return declared;
        }
    }
    return NULL;
}

/* Returns the charset that the mark names, or NULL if the file has none. */
static const char *take_mark(decoded_file *file) {
    for (size_t i = 0; i < sizeof MARKS / sizeof *MARKS; i++) {
        pz_text start = first_bytes(file->text, MARKS[i].bytes.size);
        if (texts_equal(start, MARKS[i].bytes)) {
            file->mark = start;
            file->text = text_after(file->text, start.size);
            return MARKS[i].charset;
        }
    }
    return NULL;
}

static bool is_ascii(char c) {
    return (c & 0x80) == 0;
}

/* False also if the budget stops it. ASCII is passed without a poll, so that a request is not held
 * up before its own time limit has been read from it. */
static bool is_utf8(pz_budget *budget, pz_text text) {
    while ((text = text_after(text, span_at_start(text, is_ascii))).size > 0) {
        size_t valid = pz_utf8_prefix_size(text, WINDOW);
        if (valid == 0 || !pz_spend(budget, valid)) {
            return false;
        }
        text = text_after(text, valid);
    }
    return true;
}

/* Writes a character for the invalid code unit that starts `rest`, and returns that unit's size. As
 * in a browser, the five bytes that windows-1252 leaves undefined are control characters. */
static size_t replace_invalid(decoded_file *file, pz_text rest, char **out) {
    if (is_named(file->charset, LEGACY_CHARSET)) {
        *out = mempcpy(*out, (char[]){'\xC2', rest.bytes[0]}, 2);
        return 1;
    }
    file->invalid = file->invalid ? file->invalid : *out;
    *out = stpcpy(*out, REPLACEMENT_CHARACTER);
    size_t unit = is_named(file->charset, "UTF-32*") ? 4 : 1 + pz_is_wide_charset(file->charset);
    return first_bytes(rest, unit).size;
}

/* Converts up to a window of whole, valid characters, and returns how many bytes they had. */
static size_t convert_window(iconv_t converter, const char *charset, pz_text rest, char **out,
                             size_t room) {
    /* glibc would let UTF-8 go past U+10FFFF. */
    size_t size = is_named(charset, UTF8_CHARSET) ? pz_utf8_prefix_size(rest, WINDOW)
                                                  : first_bytes(rest, WINDOW).size;
    size_t left = size;
    iconv(converter, &(char *){(char *)rest.bytes}, &left, out, &room);
    return size - left;
}

static bool convert_with(pz_budget *budget, iconv_t converter, decoded_file *file) {
    size_t room = MOST_GROWTH * file->text.size;
    char *utf8 = PZ_NEW(&budget->kept, char, room + 1);
    if (!utf8) {
        return false;
    }
    char *out = utf8;
    for (pz_text rest = file->text; rest.size > 0;) {
        size_t size =
            convert_window(converter, file->charset, rest, &out, room - (size_t)(out - utf8));
        rest = text_after(rest, size ? size : replace_invalid(file, rest, &out));
        if (!pz_spend(budget, 64 + size)) {
            return false;
        }
    }
    /* A converter may hold back a letter, to join it with an accent. */
    iconv(converter, NULL, NULL, &out, &(size_t){room - (size_t)(out - utf8)});
    *out = '\0';
    file->text = text_between(utf8, out);
    return true;
}

static bool convert(pz_budget *budget, bool is_declared, decoded_file *file) {
    iconv_t converter = iconv_open("UTF-8", file->charset);
    if ((intptr_t)converter == -1) {
        /* Every system has the charsets that need no declaring, so only memory can be lacking. */
        if (errno != EINVAL || !is_declared) {
            pz_note_no_memory(budget);
        }
        return false;
    }
    bool is_converted = convert_with(budget, converter, file);
    iconv_close(converter);
    return is_converted;
}

bool pz_decode_file(pz_budget *budget, pz_text bytes, const char *declared, decoded_file *file) {
    *file = (decoded_file){.text = bytes};
    const char *marked = take_mark(file);
    const char *named = declared ? resolve(declared, marked) : marked;
    if (declared && !named) {
        return false;
    }
    if ((!named || strcmp(named, UTF8_CHARSET) == 0) && is_utf8(budget, file->text)) {
        file->charset = UTF8_CHARSET;
        return true;
    }
    file->charset = named ? named : LEGACY_CHARSET;
    return pz_spend(budget, 1) && convert(budget, declared != NULL, file);
}

bool pz_text_decode_from(pz_budget *budget, const char *encoding, pz_text *text) {
    decoded_file file;
    bool is_decoded = pz_decode_file(budget, *text, encoding, &file);
    *text = is_decoded ? file.text : *text;
    return is_decoded;
}

bool pz_text_decode(pz_budget *budget, pz_text *text) {
    return pz_text_decode_from(budget, NULL, text);
}
