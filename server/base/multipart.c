/* Finds a form's delimiter lines with memmem, and reads the headers of each part. */
#include "base/multipart.h"

#include "text/lines.h"

#define LINE_END "\r\n"

enum { MAX_PART_HEAD = 8 << 10 };

/* If the text starts with `word`, in any letter case, takes that off and returns true. */
static bool skip_word(pz_text *text, const char *word) {
    bool found = starts_with_word(*text, word);
    *text = text_after(*text, found ? strlen(word) : 0);
    return found;
}

/* Cuts from `*rest` the text up to the next semicolon that is not between quotes. */
static pz_text cut_parameter(pz_text *rest) {
    size_t size = 0;
    for (bool is_quoted = false; size < rest->size && (is_quoted || rest->bytes[size] != ';');
         size++) {
        is_quoted ^= rest->bytes[size] == '"';
    }
    pz_text parameter = {rest->bytes, size};
    *rest = text_after(*rest, size < rest->size ? size + 1 : size);
    return parameter;
}

pz_text header_parameter(pz_text value, const char *name) {
    while (value.size > 0) {
        pz_text found = trim_start(cut_parameter(&value));
        if (!skip_word(&found, name) || !skip_prefix(&found, "=")) {
            continue;
        }
        bool is_quoted = skip_prefix(&found, "\"");
        const char *end = memchr(found.bytes, is_quoted ? '"' : ' ', found.size);
        return end ? text_between(found.bytes, end) : found;
    }
    return (pz_text){0};
}

/* Cuts from `*rest` the text before `separator`, and the separator. False if there is none. */
static bool cut_before(pz_text *rest, pz_text separator, pz_text *before) {
    const char *at = memmem(rest->bytes, rest->size, separator.bytes, separator.size);
    if (at) {
        *before = text_between(rest->bytes, at);
        *rest = text_after(*rest, before->size + separator.size);
    }
    return at != NULL;
}

static bool is_encoded(pz_text transfer_encoding) {
    pz_text name = trim(transfer_encoding);
    return !is_word(name, "binary") && !is_word(name, "8bit") && !is_word(name, "7bit");
}

/* Reads one part: header lines, an empty line, and the contents. */
static const char *read_part(pz_text text, form_part *part) {
    *part = (form_part){0};
    const char *start = text.bytes;
    while (!skip_prefix(&text, LINE_END)) {
        pz_text line;
        if (!cut_before(&text, (pz_text){LINE_END, 2}, &line) ||
            text.bytes - start > MAX_PART_HEAD) {
            return "has a part whose headers do not end";
        }
        if (skip_word(&line, "Content-Disposition:")) {
            part->name = header_parameter(line, "name");
            part->is_file = header_parameter(line, "filename").bytes != NULL;
        } else if (skip_word(&line, "Content-Type:")) {
            part->charset = header_parameter(line, "charset");
        } else if (skip_word(&line, "Content-Transfer-Encoding:") && is_encoded(line)) {
            return "has a part with a Content-Transfer-Encoding; send the bytes as they are";
        }
    }
    part->contents = text;
    return part->name.bytes ? NULL : "has a part without a name";
}

const char *split_form(pz_text body, pz_text boundary, form *found) {
    found->count = 0;
    if (boundary.size == 0 || boundary.size > MAX_BOUNDARY_SIZE) {
        return "needs a boundary of 1 to 70 characters in its Content-Type; let the HTTP client "
               "set that header";
    }
    char bytes[sizeof LINE_END "--" + MAX_BOUNDARY_SIZE] = LINE_END "--";
    memcpy(bytes + strlen(LINE_END "--"), boundary.bytes, boundary.size);
    pz_text delimiter = {bytes, strlen(LINE_END "--") + boundary.size};

    /* The first delimiter needs no line break before it. RFC 2046 says to ignore any text there. */
    pz_text part;
    if (!cut_before(&body, (pz_text){bytes + 2, delimiter.size - 2}, &part)) {
        return "does not contain the boundary that its Content-Type names";
    }
    while (!skip_prefix(&body, "--")) {
        body = trim_start(body);
        if (body.size > 0 && !skip_prefix(&body, LINE_END)) {
            return "has a boundary that is not followed by CR LF";
        }
        if (!cut_before(&body, delimiter, &part)) {
            return "ends before its closing boundary";
        }
        if (found->count == MAX_FORM_PARTS) {
            return "has more than 64 parts";
        }
        const char *fault = read_part(part, &found->parts[found->count++]);
        if (fault) {
            return fault;
        }
    }
    return NULL;
}
