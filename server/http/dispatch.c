/* Routes a request, and turns its headers and query string into an api_request. Each step that
 * refuses the request does so by writing the exchange's reply. */
#include "http/dispatch.h"

#include <inttypes.h>
#include <stdio.h>

#include "api/input/fields.h"
#include "api/routes.h"
#include "base/multipart.h"
#include "http/authorization.h"
#include "http/negotiation.h"
#include "http/origins.h"
#include "http/probes.h"
#include "http/site.h"
#include "store/store.h"

static bool has_reply(const exchange *x) {
    return x->task.reply.status != 0;
}

static bool is_method(const char *method, const char *name) {
    return strcmp(method, name) == 0;
}

void refuse_large_body(exchange *x) {
    uint64_t size = x->declared_size ? x->declared_size : x->bytes_in;
    reply_with_error(&x->task.reply, BODY_TOO_LARGE,
                     "The body has %s%" PRIu64 " bytes; the limit is %zu (%" PRId64 " MiB).",
                     x->declared_size ? "" : "at least ", size, x->server->service.max_body_bytes,
                     x->server->settings->max_body_mb);
}

/* Answers OPTIONS, and refuses any other method that the path does not have. */
static void answer_other_method(exchange *x, const char *method, unsigned methods) {
    if (methods & ALLOWS_POST) {
        x->allow = methods & ALLOWS_GET ? "GET, HEAD, POST, OPTIONS" : "POST, OPTIONS";
    } else {
        x->allow = methods & ALLOWS_DELETE ? "GET, HEAD, DELETE, OPTIONS" : "GET, HEAD, OPTIONS";
    }
    if (is_method(method, MHD_HTTP_METHOD_OPTIONS)) {
        x->task.reply =
            (api_reply){.status = MHD_HTTP_NO_CONTENT, .body = {.budget = x->task.body.budget}};
    } else {
        reply_with_error(&x->task.reply, METHOD_NOT_ALLOWED,
                         "The method %s is not allowed on %s, which has %s.", x->method, x->path,
                         x->allow);
    }
    x->fixed_body = (pz_text){0};
}

/* Refuses a request that the server can't take now, or whose body it could not read. */
static bool admit(exchange *x) {
    const server *s = x->server;
    api_reply *reply = &x->task.reply;
    if (s->phase >= FINISHING) {
        reply_with_error(reply, SHUTTING_DOWN, "The server is shutting down. Try again shortly.");
    } else if (x->connection->is_surplus) {
        reply_with_error(reply, OVERLOADED,
                         "The server has %zu connections, which is its limit. Try again shortly.",
                         s->connections.limit);
    } else if (x->received.is_incomplete) {
        reply_with_problem(reply, &OUT_OF_MEMORY);
    } else if (x->declared_size > s->service.max_body_bytes) {
        refuse_large_body(x);
    } else if (content_coding_of(x->received.content_encoding) == CODING_UNSUPPORTED) {
        static const char *const supported[] = {MHD_HTTP_HEADER_ACCEPT_ENCODING, "gzip", NULL};
        x->headers = supported;
        reply_with_error(reply, UNSUPPORTED_ENCODING,
                         "The Content-Encoding %.40s is not supported: use gzip, or none.",
                         x->received.content_encoding);
    }
    return !has_reply(x);
}

/* The charset that a Content-Type declares, or NULL. */
static const char *keep_charset(exchange *x, const char *content_type) {
    pz_text name = header_parameter(pz_text_of(content_type ? content_type : ""), "charset");
    if (name.size == 0) {
        return NULL;
    }
    char string[MAX_QUOTED + 1];
    (void)snprintf(string, sizeof string, "%.*s", (int)name.size, name.bytes);
    return keep_string(x, string);
}

/* The strings are copied, because a task may outlive its connection. */
static void apply_headers(exchange *x, const char *method) {
    const request_headers *h = &x->received;
    api_request *request = &x->task.request;
    request->format = format_for(h->accept, &request->route);
    request->prefers_png = request->route.operation == &RENDER && prefers_png(h->accept);
    request->wants_only_head = is_method(method, MHD_HTTP_METHOD_HEAD);
    request->bypasses_cache = forbids_cached_reply(h->cache_control);
    request->last_event_id = keep_string(x, h->last_event_id);
    request->is_gzip_encoded = content_coding_of(h->content_encoding) == CODING_GZIP;
    if (starts_with_token(h->content_type, JSON_TYPE)) {
        request->body_type = SENT_AS_JSON;
    } else if (starts_with_token(h->content_type, "application/x-www-form-urlencoded")) {
        request->body_type = SENT_AS_FORM;
    } else if (starts_with_token(h->content_type, "multipart/form-data")) {
        request->multipart_type = keep_string(x, h->content_type);
    }
    request->charset = request->multipart_type ? NULL : keep_charset(x, h->content_type);
}

typedef struct {
    exchange *exchange;
    buffer options;    /* of query_option */
    const char *async; /* the value of `async`, which is for this layer and so not among them */
} query_reader;

static enum MHD_Result collect_option(void *self, enum MHD_ValueKind kind, const char *name,
                                      const char *value) {
    (void)kind;
    query_reader *query = self;
    exchange *x = query->exchange;
    value = value ? value : "";
    if (x->task.request.route.operation->may_be_job && strcmp(name, "async") == 0) {
        query->async = value;
    } else if (*name || *value) {
        query_option option = {keep_string(x, name), keep_string(x, value)};
        put_bytes(&query->options, (const char *)&option, sizeof option);
    }
    return MHD_YES;
}

/* Gives the request its query options. Returns the value of `async`, or NULL if there is none. */
static const char *read_query(exchange *x) {
    query_reader query = {.exchange = x, .options = {.budget = x->task.body.budget}};
    MHD_get_connection_values(x->mhd, MHD_GET_ARGUMENT_KIND, collect_option, &query);
    x->task.request.query = (const query_option *)(void *)query.options.bytes;
    x->task.request.query_count = query.options.size / sizeof(query_option);
    if (query.options.failed) {
        reply_with_problem(&x->task.reply, &OUT_OF_MEMORY);
    }
    return query.async;
}

/* `async` in the query is a demand. Prefer: respond-async is only a preference (RFC 7240), so where
 * there can be no job the request is answered directly. A form's `async` comes later, and has the
 * last word. */
static void choose_job_or_direct(exchange *x, const char *async) {
    api_request *request = &x->task.request;
    bool can_be_job =
        request->route.operation->may_be_job && !is_store_off(x->server->settings->store);
    bool is_preferred = can_be_job && prefers_async(x->received.prefer);
    bool is_job = is_preferred;
    if (async && !read_truth(async, &is_job)) {
        reply_with_error(&x->task.reply, INVALID_REQUEST,
                         "The option async must be true or false, not \"%.*s\".", MAX_QUOTED,
                         async);
    } else if (request->route.operation->may_be_job) {
        const char *key = x->received.idempotency_key;
        request->idempotency_key = key && *key ? keep_string(x, key) : NULL;
        request->role = is_job ? CHECK_FOR_JOB : DIRECT;
        x->task.submit_job = submit_job;
        x->honours_prefer = is_preferred;
    }
}

static void dispatch_to_api(exchange *x, const char *method, const char *path) {
    api_route *route = &x->task.request.route;
    bool is_found = api_find_among(JOB_OPERATIONS, method, path, route) ||
                    api_find_route(method, path, route, &x->task.reply);
    if (!is_found || !authorize(x)) {
        return;
    }
    x->task.handler = job_handler_for(route->operation);
    if (!route->operation) {
        answer_other_method(x, method, route->methods);
    } else if (admit(x)) {
        apply_headers(x, method);
        choose_job_or_direct(x, read_query(x));
    }
}

/* Checks the method of a request for a probe or a built-in file, and compresses the reply. */
static void finish_page(exchange *x, const char *method) {
    if (!x->page) {
        x->page = "site";
    }
    if (!is_method(method, MHD_HTTP_METHOD_GET) && !is_method(method, MHD_HTTP_METHOD_HEAD)) {
        answer_other_method(x, method, ALLOWS_GET);
    } else if (!x->fixed_body.bytes) {
        task_compress(&x->task, 0);
    } else if (x->task.may_gzip) {
        x->task.is_gzipped = use_compressed_file(&x->server->compressed_files, &x->fixed_body);
    }
}

void dispatch_request(exchange *x, const char *method, const char *path) {
    bool is_api = strncmp(path, "/v1/", strlen("/v1/")) == 0;
    x->task.may_gzip = accepts_gzip(x->received.accept_encoding);
    if (strstr(path, "%00")) {
        reply_with_error(&x->task.reply, BAD_REQUEST, "The path holds a NUL character.");
    } else if (x->received.has_ambiguous_length) {
        reply_with_error(&x->task.reply, BAD_REQUEST,
                         "Give the body's length in one way only: one Content-Length, or "
                         "Transfer-Encoding: chunked.");
    } else if (is_from_foreign_page(x, is_api)) {
        reply_with_error(&x->task.reply, ORIGIN_NOT_ALLOWED,
                         "This server has no API keys, and does not serve other sites' pages. To "
                         "allow one, start it with --cors-origin and that page's origin.");
    } else if (!is_api && (answer_probe(x, path) || answer_site(x, path))) {
        finish_page(x, method);
    } else {
        dispatch_to_api(x, method, path);
    }
    x->state = has_reply(x) ? ANSWERED : RECEIVING;
}
