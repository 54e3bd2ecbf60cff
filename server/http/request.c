/* Turns the request line and the headers into an API request, or refuses them. */
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#include "api/fields.h"
#include "api/routes.h"
#include "http/exchange.h"
#include "http/negotiation.h"

/* libmicrohttpd would decode "%00" and so cut the text short. Left as it is, it matches nothing. */
size_t unescape_keeping_nul(void *unused, struct MHD_Connection *connection, char *text) {
    (void)unused;
    (void)connection;
    return strstr(text, "%00") ? strlen(text) : MHD_http_unescape(text);
}

typedef struct {
    int lengths, transfer_encodings;
    const char *length, *type, *accept, *encoding, *accept_encoding;
    bool prefers_async;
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
    } else if (strcasecmp(name, MHD_HTTP_HEADER_ACCEPT_ENCODING) == 0) {
        h->accept_encoding = value;
    } else if (strcasecmp(name, "Prefer") == 0) {
        h->prefers_async = h->prefers_async || prefers_async(value);
    } else if (strcasecmp(name, MHD_HTTP_HEADER_CONTENT_ENCODING) == 0) {
        h->encoding = value;
    } else if (strcasecmp(name, MHD_HTTP_HEADER_TRANSFER_ENCODING) == 0) {
        h->transfer_encodings += strcasecmp(value, "chunked") == 0 ? 1 : 2;
    }
    return MHD_YES;
}

/* The texts are copied: a streamed batch may outlive its connection. */
static const char *keep_string(buffer *options, const char *text) {
    char *copy = pz_budget_resize(options->budget, NULL, strlen(text) + 1);
    options->failed = options->failed || !copy;
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

typedef struct {
    buffer options;
    bool takes_async;
    const char *async; /* is for this layer, and so not among the options */
} query;

static enum MHD_Result note_option(void *self, enum MHD_ValueKind kind, const char *name,
                                   const char *value) {
    (void)kind;
    query *q = self;
    buffer *options = &q->options;
    if (q->takes_async && strcmp(name, "async") == 0) {
        q->async = value ? value : "";
    } else if (*name || (value && *value)) {
        query_option option = {keep_string(options, name),
                               keep_string(options, value ? value : "")};
        put_bytes(options, (const char *)&option, sizeof option);
    }
    return MHD_YES;
}

static void ask_for_job(exchange *x, buffer *strings) {
    const char *key = header_of(x, "Idempotency-Key");
    x->task.request.idempotency_key = key && *key ? keep_string(strings, key) : NULL;
    x->task.request.role = CHECK_FOR_JOB;
    x->task.handler = submit_job;
}

static void read_query(exchange *x, const head *h) {
    api_request *request = &x->task.request;
    query q = {.options = {.budget = x->task.body.budget},
               .takes_async = request->route.operation->may_be_job};
    MHD_get_connection_values(x->connection, MHD_GET_ARGUMENT_KIND, note_option, &q);
    request->query = (const query_option *)(void *)q.options.bytes;
    request->query_count = q.options.size / sizeof(query_option);
    bool is_async = q.takes_async && h->prefers_async;
    if (q.async && !read_truth(q.async, &is_async)) {
        reply_with_error(&x->task.reply, INVALID_REQUEST,
                         "The option async must be true or false, not \"%.*s\".", MAX_QUOTED,
                         q.async);
    } else if (is_async) {
        ask_for_job(x, &q.options);
    }
    if (q.options.failed) {
        reply_with_problem(&x->task.reply, &OUT_OF_MEMORY);
    }
}

void refuse_large_body(exchange *x) {
    uint64_t size = x->declared_size ? x->declared_size : x->bytes_in;
    reply_with_error(&x->task.reply, BODY_TOO_LARGE,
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
        x->task.reply =
            (api_reply){.status = MHD_HTTP_NO_CONTENT, .body = {.budget = x->task.body.budget}};
    } else {
        reply_with_error(&x->task.reply, METHOD_NOT_ALLOWED,
                         "The method %s is not allowed on %s, which has %s.", x->method, x->path,
                         x->allow);
    }
    x->fixed_body = (pz_text){0};
}

static bool admit(exchange *x, const head *h) {
    const server *s = x->server;
    api_reply *reply = &x->task.reply;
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
    } else {
        read_query(x, h);
    }
    return reply->status == 0;
}

/* A browser sends no key with OPTIONS. */
static bool is_authorized(exchange *x, const char *method) {
    static const char *const challenge[] = {MHD_HTTP_HEADER_WWW_AUTHENTICATE, "Bearer", NULL};
    const api_keys *keys = &x->server->secrets->api_keys;
    if (keys->count == 0 || x->task.request.route.operation == &JOB_EVENTS ||
        strcmp(method, MHD_HTTP_METHOD_OPTIONS) == 0) {
        return true;
    }
    const char *given = header_of(x, MHD_HTTP_HEADER_AUTHORIZATION);
    bool is_bearer = given && strncasecmp(given, "Bearer ", strlen("Bearer ")) == 0;
    const char *key = is_bearer ? given + strlen("Bearer") : NULL;
    if (key && find_api_key(keys, key + strspn(key, " "))) {
        return true;
    }
    reply_with_error(&x->task.reply, UNAUTHORIZED, "%s",
                     key ? "That is not one of this server's API keys."
                         : "This server wants an API key. Send it as Authorization: Bearer KEY.");
    x->headers = challenge;
    return false;
}

static void read_api_head(exchange *x, const head *h, const char *path, const char *method) {
    api_request *request = &x->task.request;
    api_route *route = &request->route;
    if ((!api_find_among(JOB_OPERATIONS, method, path, route) &&
         !api_find_route(method, path, route, &x->task.reply)) ||
        !is_authorized(x, method)) {
        return;
    }
    x->task.handler = job_handler_for(route->operation);
    if (!route->operation) {
        answer_other_method(x, method, route->methods);
    } else if (admit(x, h)) {
        request->format = format_for(h->accept, route->operation);
        request->wants_only_head = strcmp(method, MHD_HTTP_METHOD_HEAD) == 0;
        request->body_type = is_type(h->type, JSON_TYPE) ? SENT_AS_JSON
                             : is_type(h->type, "application/x-www-form-urlencoded")
                                 ? SENT_AS_FORM
                                 : SENT_AS_OTHER;
        x->has_reply = false;
    }
}

static void finish_page(exchange *x, const char *method) {
    x->page = x->page ? x->page : "site";
    if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0) {
        answer_other_method(x, method, ALLOWS_GET);
    } else if (!x->fixed_body.bytes) {
        task_compress(&x->task, 0);
    } else if (x->task.may_gzip) {
        x->task.is_gzipped = pack_file(&x->server->packed_files, &x->fixed_body);
    }
}

void read_head(exchange *x, const char *path, const char *method) {
    head h = {0};
    MHD_get_connection_values(x->connection, MHD_HEADER_KIND, note_header, &h);
    x->declared_size = h.length ? strtoull(h.length, NULL, 10) : 0;
    x->task.may_gzip = accepts_gzip(h.accept_encoding);
    x->has_reply = true;
    if (h.lengths + h.transfer_encodings > 1 || strstr(path, "%00")) {
        reply_with_error(&x->task.reply, BAD_REQUEST, "%s",
                         strstr(path, "%00") ? "The path holds a NUL character."
                                             : "Give the body's length in one way only: one "
                                               "Content-Length, or Transfer-Encoding: chunked.");
    } else if (answer_probe(x, path) || answer_site(x, path)) {
        finish_page(x, method);
    } else {
        read_api_head(x, &h, path, method);
    }
}
