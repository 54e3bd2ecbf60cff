/* Finds the charset that a request declares, and reports what does not fit it. */
#include "api/input/charset.h"

#include <iconv.h>

#include "api/input/fields.h"
#include "base/text_position.h"
#include "text/lines.h"

enum { LONGEST_XML_DECLARATION = 200, MOST_WIDENING = 4 };

bool decode_or_refuse(call *c, const char *what, pz_text bytes, const char *declared,
                      decoded_file *file) {
    if (!pz_decode_file(c->budget, bytes, declared, file)) {
        return pz_budget_stopped_by(c->budget) == PZ_NOT_STOPPED &&
               refuse(c, INVALID_REQUEST, NULL,
                      "%s is declared to be in \"%.*s\", which is not read. Set charset to a name "
                      "such as utf-8, windows-1251, ISO-8859-2 or Shift_JIS, or save it as UTF-8.",
                      what, MAX_QUOTED, declared);
    }
    if (file->invalid) {
        pz_pos at = text_position_of(file->text, file->invalid);
        return refuse(c, INVALID_REQUEST, NULL,
                      "%s is %s as %s, but line %d, column %d is not. It is damaged, or in another "
                      "encoding: set charset to that, such as windows-1252.",
                      what, declared ? "declared" : "marked", file->charset, at.row + 1,
                      at.col + 1);
    }
    return !text_holds(first_bytes(file->text, 2), '\0') ||
           refuse(c, INVALID_REQUEST, NULL,
                  "%s has a NUL at its start, so it is no text in %s. If it is UTF-16, set charset "
                  "to UTF-16LE or UTF-16BE.",
                  what, file->charset);
}

/* The value of `encoding` in <?xml version="1.0" encoding="…"?>; empty if there is none. */
static pz_text encoding_in_xml(pz_text body) {
    pz_text rest = text_between(skip_json_space(body.bytes, text_end(body)), text_end(body));
    rest = first_bytes(rest, LONGEST_XML_DECLARATION);
    const char *end = skip_prefix(&rest, "<?xml") ? memchr(rest.bytes, '>', rest.size) : NULL;
    const char *key =
        end ? memmem(rest.bytes, (size_t)(end - rest.bytes), "encoding", strlen("encoding")) : NULL;
    if (!key) {
        return (pz_text){0};
    }
    /* Both scans stop at the '>', if not before. */
    const char *name = key + strlen("encoding");
    while (is_one_of(*name, "=\"' \t\r\n")) {
        name++;
    }
    size_t size = 0;
    while (!is_one_of(name[size], "\"'>")) {
        size++;
    }
    return (pz_text){name, size};
}

/* A declaration that could be read as ASCII is not in UTF-16, whatever it says. */
static bool find_charset_in_xml(call *c, const char **charset) {
    pz_text name = encoding_in_xml(c->request->body);
    if (name.size == 0) {
        return true;
    }
    buffer copy = {.budget = c->budget};
    put_bytes(&copy, name.bytes, name.size);
    if (buffer_string(&copy) && !pz_is_wide_charset(copy.bytes)) {
        *charset = copy.bytes;
    }
    return !copy.failed;
}

bool decode_body(call *c) {
    const char *option = field_in_query(c, "charset");
    const char *charset = option ? option : c->request->charset;
    return (charset || find_charset_in_xml(c, &charset)) &&
           decode_or_refuse(c, "The text", c->request->body, charset, &c->file);
}

void widen_text(buffer *out, size_t start, const char *charset) {
    if (!pz_is_wide_charset(charset) || out->failed || out->size == start) {
        return;
    }
    size_t left = out->size - start;
    size_t room = MOST_WIDENING * left;
    char *wide = buffer_room(out, room);
    iconv_t converter = iconv_open(charset, "UTF-8");
    if ((intptr_t)converter == -1) {
        out->failed = true;
        return;
    }
    char *end = wide;
    if (wide && iconv(converter, &(char *){out->bytes + start}, &left, &end, &room) != (size_t)-1) {
        memmove(out->bytes + start, wide, (size_t)(end - wide));
        out->size = start + (size_t)(end - wide);
    } else {
        out->failed = true;
    }
    iconv_close(converter);
}
