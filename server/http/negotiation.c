/* Reads comma-separated header lists with "q" weights, as in RFC 9110, section 12. */
#include "http/negotiation.h"

#include <strings.h>

#include "api/batch/batch_formats.h"
#include "base/multipart.h"
#include "puzzled/text.h"

/* Cuts the next element from a list; a comma between quotes does not end it. False at the end. */
static bool next_element(const char **rest, pz_text *element) {
    const char *start = *rest ? *rest + strspn(*rest, " \t,") : "";
    const char *end = start;
    for (bool is_quoted = false; *end && (is_quoted || *end != ','); end++) {
        is_quoted ^= *end == '"';
    }
    *element = (pz_text){start, (size_t)(end - start)};
    *rest = end;
    return end > start;
}

/* The text up to the first parameter, blank or comma. */
static pz_text token_of(const char *text) {
    return (pz_text){text, strcspn(text, " \t;,")};
}

static bool same_token(pz_text a, pz_text b) {
    return a.size == b.size && strncasecmp(a.bytes, b.bytes, a.size) == 0;
}

bool starts_with_token(const char *header, const char *token) {
    return header && same_token(token_of(header), pz_text_of(token));
}

static bool has_token(const char *list, const char *token) {
    for (pz_text element; next_element(&list, &element);) {
        if (starts_with_token(element.bytes, token)) {
            return true;
        }
    }
    return false;
}

/* How specifically an element of a list names a value, from least to most. */
typedef enum { NO_MATCH, MATCHES_ANY, MATCHES_FAMILY, MATCHES_EXACTLY } match;

/* What the most specific element of a list says about one value. */
typedef struct {
    match match;
    int weight; /* in thousandths; 0 means not acceptable */
} preference;

static match match_of(pz_text range, pz_text value) {
    if (same_token(range, value)) {
        return MATCHES_EXACTLY;
    }
    if (same_token(range, pz_text_of("*")) || same_token(range, pz_text_of("*/*"))) {
        return MATCHES_ANY;
    }
    bool is_family = range.size > 2 && memcmp(range.bytes + range.size - 2, "/*", 2) == 0;
    return is_family && strncasecmp(range.bytes, value.bytes, range.size - 1) == 0 ? MATCHES_FAMILY
                                                                                   : NO_MATCH;
}

static int weight_of(pz_text element) {
    pz_text q = header_parameter(element, "q");
    double weight = 1;
    if (q.bytes && pz_text_number(q, '.', &weight) == 0) {
        return 0;
    }
    return weight > 0 && weight <= 1 ? (int)(weight * 1000) : 0;
}

static preference preference_for(const char *list, const char *value) {
    preference best = {NO_MATCH, 0};
    for (pz_text element; next_element(&list, &element);) {
        match found = match_of(token_of(element.bytes), token_of(value));
        if (found > best.match) {
            best = (preference){found, weight_of(element)};
        }
    }
    return best;
}

/* Between equal weights, a format that the header names beats one that a wildcard covers, and then
 * JSON and the earlier ones in `offers` win. Plain text says least, so it wins only by its weight.
 * The other formats are sent only to a client that names them. */
reply_format format_for(const char *accept, const api_route *route) {
    static const reply_format offers[] = {REPLY_NDJSON, REPLY_CSV, REPLY_PACK, REPLY_TEXT};
    reply_format chosen = REPLY_JSON;
    if (!accept || strcmp(accept, "*/*") == 0) {
        return chosen;
    }
    preference best = preference_for(accept, JSON_TYPE);
    for (size_t i = 0; i < sizeof offers / sizeof *offers; i++) {
        bool is_text = offers[i] == REPLY_TEXT;
        const char *type = content_type_of(route, offers[i]);
        preference found = type ? preference_for(accept, type) : (preference){NO_MATCH, 0};
        if (found.weight == 0 || (!is_text && found.match != MATCHES_EXACTLY)) {
            continue;
        }
        bool wins_tie = !is_text && best.match != MATCHES_EXACTLY;
        if (found.weight > best.weight || (found.weight == best.weight && wins_tie)) {
            chosen = offers[i];
            best = found;
        }
    }
    return chosen;
}

bool prefers_png(const char *accept) {
    preference png = preference_for(accept, PNG_TYPE);
    preference svg = preference_for(accept, SVG_TYPE);
    return png.weight > svg.weight ||
           (png.weight > 0 && png.weight == svg.weight && png.match > svg.match);
}

bool accepts_gzip(const char *accept_encoding) {
    if (!accept_encoding) {
        return false;
    }
    preference gzip = preference_for(accept_encoding, "gzip");
    preference alias = preference_for(accept_encoding, "x-gzip");
    return (alias.match > gzip.match ? alias : gzip).weight > 0;
}

bool prefers_async(const char *prefer) {
    return has_token(prefer, "respond-async");
}

bool forbids_cached_reply(const char *cache_control) {
    return has_token(cache_control, "no-cache") || has_token(cache_control, "no-store");
}

content_coding content_coding_of(const char *content_encoding) {
    content_coding coding = CODING_NONE;
    for (pz_text element; next_element(&content_encoding, &element);) {
        bool is_gzip =
            starts_with_token(element.bytes, "gzip") || starts_with_token(element.bytes, "x-gzip");
        if (is_gzip && coding == CODING_NONE) {
            coding = CODING_GZIP;
        } else if (!starts_with_token(element.bytes, "identity")) {
            return CODING_UNSUPPORTED;
        }
    }
    return coding;
}
