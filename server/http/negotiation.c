#include "http/negotiation.h"

#include <stdlib.h>
#include <strings.h>

#include "api/puzzle.h"

bool is_type(const char *value, const char *type) {
    return value && strncasecmp(value, type, strlen(type)) == 0 &&
           strchr(" ;,", value[strlen(type)]);
}

/* The weight that a list such as Accept gives a type, in thousandths. The most specific range
 * counts. */
static int weight_of(const char *accept, const char *type, const char *family, const char *any) {
    int best_match = 0;
    double weight = 0;
    for (const char *range = accept; *(range += strspn(range, " \t,"));
         range += strcspn(range, ",")) {
        int match = is_type(range, type) ? 3 : is_type(range, family) ? 2 : is_type(range, any);
        if (match > best_match) {
            const char *q = memmem(range, strcspn(range, ","), "q=", 2);
            best_match = match;
            weight = q ? strtod(q + 2, NULL) : 1;
        }
    }
    return weight > 0 && weight <= 1 ? (int)(weight * 1000) : 0;
}

reply_format format_for(const char *accept, const operation *op) {
    if (!accept) {
        return REPLY_JSON;
    }
    int json = weight_of(accept, JSON_TYPE, "application/*", "*/*");
    int text = weight_of(accept, "text/plain", "text/*", "*/*");
    int lines = op->split && strcasestr(accept, NDJSON_TYPE)
                    ? weight_of(accept, NDJSON_TYPE, "application/*", "*/*")
                    : 0;
    bool names_json = strcasestr(accept, JSON_TYPE) != NULL;
    if (lines > 0 && lines >= text && (lines > json || (lines == json && !names_json))) {
        return REPLY_NDJSON;
    }
    return text > json ? REPLY_TEXT : REPLY_JSON;
}

bool accepts_gzip(const char *accept_encoding) {
    return accept_encoding && weight_of(accept_encoding, "gzip", "x-gzip", "*") > 0;
}

bool prefers_async(const char *prefer) {
    const char *word = "respond-async";
    return prefer && weight_of(prefer, word, word, word) > 0;
}
