/* Turns the request line and the headers into an API request, or refuses them. */
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#include "api/routes.h"
#include "http/exchange.h"

/* libmicrohttpd would decode "%00" and so cut the text short. Left as it is, it matches nothing. */
size_t unescape_keeping_nul(void *unused, struct MHD_Connection *connection, char *text) {
    (void)unused;
    (void)connection;
    return strstr(text, "%00") ? strlen(text) : MHD_http_unescape(text);
}

typedef struct {
    int lengths, transfer_encodings;
    const char *length, *type, *accept, *encoding;
} head;

static enum MHD_Result note_header(void *self, enum MHD_ValueKind kind, const char *name,
                                   const char *value) {
    (void)kind;
    head *h = self;
    if (strcasecmp(name, MHD_HTTP_HEADER_CONTENT_LENGTH) == 0) {
        h->lengths++;
        h->length = value;
    } else if (strcasecmp(name, MHD_HTTP_HEADER_CONTENT_TYPE) == 0) {
        h->type = value;
    } else if (strcasecmp(name, MHD_HTTP_HEADER_ACCEPT) == 0) {
        h->accept = value;
    } else if (strcasecmp(name, MHD_HTTP_HEADER_CONTENT_ENCODING) == 0) {
        h->encoding = value;
    } else if (strcasecmp(name, MHD_HTTP_HEADER_TRANSFER_ENCODING) == 0) {
        h->transfer_encodings += strcasecmp(value, "chunked") == 0 ? 1 : 2;
    }
    return MHD_YES;
}

static bool is_type(const char *value, const char *type) {
    return value && strncasecmp(value, type, strlen(type)) == 0 &&
           strchr(" ;,", value[strlen(type)]);
}

/* The weight that an Accept header gives a type, in thousandths. The most specific range counts. */
static int weight_of(const char *accept, const char *type, const char *family) {
    int best_match = 0;
    double weight = 0;
    for (const char *range = accept; *(range += strspn(range, " \t,"));
         range += strcspn(range, ",")) {
        int match = is_type(range, type) ? 3 : is_type(range, family) ? 2 : is_type(range, "*/*");
        if (match > best_match) {
            const char *q = memmem(range, strcspn(range, ","), "q=", 2);
            best_match = match;
            weight = q ? strtod(q + 2, NULL) : 1;
        }
    }
    return weight > 0 && weight <= 1 ? (int)(weight * 1000) : 0;
}

static reply_format format_for(const char *accept, const operation *op) {
    if (!accept) {
        return REPLY_JSON;
    }
    int json = weight_of(accept, JSON_TYPE, "application/*");
    int text = weight_of(accept, "text/plain", "text/*");
    int lines = op == &BATCH && strcasestr(accept, NDJSON_TYPE)
                    ? weight_of(accept, NDJSON_TYPE, "application/*")
                    : 0;
    bool names_json = strcasestr(accept, JSON_TYPE) != NULL;
    if (lines > 0 && lines >= text && (lines > json || (lines == json && !names_json))) {
        return REPLY_NDJSON;
    }
    return text > json ? REPLY_TEXT : REPLY_JSON;
}

/* The texts are copied: a streamed batch may outlive its connection. */
static const char *keep_string(buffer *options, const char *text) {
    char *copy = pz_budget_resize(options->budget, NULL, strlen(text) + 1);
    options->failed = options->failed || !copy;
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

static enum MHD_Result note_option(void *self, enum MHD_ValueKind kind, const char *name,
                                   const char *value) {
    (void)kind;
    buffer *options = self;
    if (*name || (value && *value)) {
        query_option option = {keep_string(options, name),
                               keep_string(options, value ? value : "")};
        put_bytes(options, (const char *)&option, sizeof option);
    }
    return MHD_YES;
}

static bool read_query(exchange *x) {
    buffer options = {.budget = x->errand.body.budget};
    MHD_get_connection_values(x->connection, MHD_GET_ARGUMENT_KIND, note_option, &options);
    x->errand.request.query = (const query_option *)(void *)options.bytes;
    x->errand.request.query_count = options.size / sizeof(query_option);
    return !options.failed;
}

void refuse_large_body(exchange *x) {
    uint64_t size = x->declared_size ? x->declared_size : x->bytes_in;
    reply_with_error(&x->errand.reply, BODY_TOO_LARGE,
                     "The body has %s%" PRIu64 " bytes; the limit is %zu (%" PRId64 " MiB).",
                     x->declared_size ? "" : "at least ", size, x->server->service.max_body_bytes,
                     x->server->settings->max_body_mb);
    x->has_reply = true;
}

/* Answers OPTIONS, and any method that the path does not have. */
static void answer_other_method(exchange *x, const char *method, unsigned methods) {
    x->allow = methods & ALLOWS_POST     ? "POST, OPTIONS"
               : methods & ALLOWS_DELETE ? "GET, HEAD, DELETE, OPTIONS"
                                         : "GET, HEAD, OPTIONS";
    if (strcmp(method, MHD_HTTP_METHOD_OPTIONS) == 0) {
        x->errand.reply =
            (api_reply){.status = MHD_HTTP_NO_CONTENT, .body = {.budget = x->errand.body.budget}};
    } else {
        reply_with_error(&x->errand.reply, METHOD_NOT_ALLOWED,
                         "The method %s is not allowed on %s, which has %s.", x->method, x->path,
                         x->allow);
    }
    x->fixed_body = (pz_text){0};
}

static bool admit(exchange *x, const head *h) {
    const server *s = x->server;
    api_reply *reply = &x->errand.reply;
    if (s->phase >= FINISHING) {
        reply_with_error(reply, SHUTTING_DOWN, "The server is shutting down. Try again shortly.");
    } else if (x->client->is_surplus) {
        reply_with_error(reply, OVERLOADED,
                         "The server has %zu connections, which is its limit. Try again shortly.",
                         s->client_limit);
    } else if (x->declared_size > s->service.max_body_bytes) {
        refuse_large_body(x);
    } else if (h->encoding && *h->encoding && strcasecmp(h->encoding, "identity") != 0) {
        reply_with_error(reply, UNSUPPORTED_ENCODING,
                         "The Content-Encoding %.40s is not supported: send the body uncompressed.",
                         h->encoding);
    } else if (is_type(h->type, "multipart/form-data")) {
        reply_with_error(reply, UNSUPPORTED_ENCODING,
                         "A multipart form is not supported: send the file itself as the body, as "
                         "curl --data-binary @FILE does.");
    } else if (!read_query(x)) {
        reply_with_problem(reply, &OUT_OF_MEMORY);
    }
    return reply->status == 0;
}

void read_head(exchange *x, const char *path, const char *method) {
    head h = {0};
    MHD_get_connection_values(x->connection, MHD_HEADER_KIND, note_header, &h);
    x->declared_size = h.length ? strtoull(h.length, NULL, 10) : 0;
    api_request *request = &x->errand.request;
    x->has_reply = true;
    if (h.lengths + h.transfer_encodings > 1 || strstr(path, "%00")) {
        reply_with_error(&x->errand.reply, BAD_REQUEST, "%s",
                         strstr(path, "%00") ? "The path holds a NUL character."
                                             : "Give the body's length in one way only: one "
                                               "Content-Length, or Transfer-Encoding: chunked.");
    } else if (answer_probe(x, path) || answer_site(x, path)) {
        if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0) {
            answer_other_method(x, method, ALLOWS_GET);
        }
    } else if (api_find_route(method, path, &request->route, &x->errand.reply) &&
               !request->route.operation) {
        answer_other_method(x, method, request->route.methods);
    } else if (request->route.operation && admit(x, &h)) {
        request->format = format_for(h.accept, request->route.operation);
        request->body_type = is_type(h.type, JSON_TYPE)                             ? SENT_AS_JSON
                             : is_type(h.type, "application/x-www-form-urlencoded") ? SENT_AS_FORM
                                                                                    : SENT_AS_OTHER;
        x->has_reply = false;
    }
}
