/* Sends a reply with its headers, whole or as a stream. */
#include <strings.h>

#include "base/gzip.h"
#include "http/exchange.h"

enum { STREAM_BLOCK = 16 << 10 };

/* Returning 0 without suspending would spin. */
static ssize_t read_stream(void *self, uint64_t position, char *to, size_t room) {
    (void)position;
    exchange *x = self;
    size_t size = task_take(&x->task, to, room);
    x->bytes_out += size;
    if (size == 0 && !x->working) {
        return x->task.reply.body.failed ? MHD_CONTENT_READER_END_WITH_ERROR
                                         : MHD_CONTENT_READER_END_OF_STREAM;
    }
    if (size == 0) {
        suspend(x);
    }
    return (ssize_t)size;
}

static struct MHD_Response *create_response(exchange *x) {
    if (x->streaming) {
        return MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, STREAM_BLOCK, read_stream, x,
                                                 NULL);
    }
    pz_text body = x->fixed_body.bytes ? x->fixed_body : buffer_text(&x->task.reply.body);
    x->bytes_out = body.size;
    expect_from_client(x->server, x->client);
    return MHD_create_response_from_buffer(body.size, (char *)body.bytes, MHD_RESPMEM_PERSISTENT);
}

static bool add_header(struct MHD_Response *response, const char *name, const char *value) {
    return !value || MHD_add_response_header(response, name, value) == MHD_YES;
}

static bool is_listed(const char *origins, const char *origin) {
    for (const char *at = origins; *(at += strspn(at, ", ")); at += strcspn(at, ", ")) {
        size_t size = strcspn(at, ", ");
        size -= at[size - 1] == '/';
        if (size == strlen(origin) && strncasecmp(at, origin, size) == 0) {
            return true;
        }
    }
    return false;
}

static bool add_preflight(const exchange *x, struct MHD_Response *response) {
    return add_header(response, "Access-Control-Allow-Methods", x->allow) &&
           add_header(response, "Access-Control-Allow-Headers", "*, Authorization") &&
           add_header(response, "Access-Control-Max-Age", "86400");
}

static bool add_cors(const exchange *x, struct MHD_Response *response) {
    const char *allowed = x->server->settings->cors_origin;
    if (strcmp(allowed, "*") != 0) {
        const char *origin = header_of(x, MHD_HTTP_HEADER_ORIGIN);
        allowed = origin && is_listed(allowed, origin) ? origin : NULL;
        if (!add_header(response, MHD_HTTP_HEADER_VARY, MHD_HTTP_HEADER_ORIGIN)) {
            return false;
        }
    }
    return !allowed ||
           (add_header(response, "Access-Control-Allow-Origin", allowed) &&
            add_header(response, "Access-Control-Expose-Headers",
                       "Location, Retry-After, X-Request-Id") &&
            (strcmp(x->method, MHD_HTTP_METHOD_OPTIONS) != 0 || add_preflight(x, response)));
}

static bool add_headers(const exchange *x, struct MHD_Response *response) {
    for (const char *const *pair = x->headers; pair && *pair; pair += 2) {
        if (!add_header(response, pair[0], pair[1])) {
            return false;
        }
    }
    bool is_created = x->sent_status == MHD_HTTP_CREATED || x->sent_status == MHD_HTTP_ACCEPTED;
    bool is_gzipped = x->task.is_gzipped;
    bool closes = x->client->is_surplus || x->server->phase != SERVING;
    return add_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, x->task.reply.content_type) &&
           add_header(response, "X-Request-Id", x->id) &&
           add_header(response, MHD_HTTP_HEADER_LOCATION,
                      is_created ? x->task.reply.location : NULL) &&
           add_header(response, MHD_HTTP_HEADER_CONTENT_ENCODING, is_gzipped ? "gzip" : NULL) &&
           add_header(response, MHD_HTTP_HEADER_VARY,
                      is_gzipped || x->bytes_out >= LEAST_TO_GZIP ? MHD_HTTP_HEADER_ACCEPT_ENCODING
                                                                  : NULL) &&
           add_header(response, MHD_HTTP_HEADER_CACHE_CONTROL,
                      x->task.handler ? "no-store" : NULL) &&
           add_header(response, MHD_HTTP_HEADER_ALLOW, x->allow) &&
           add_header(response, MHD_HTTP_HEADER_RETRY_AFTER,
                      x->sent_status == MHD_HTTP_SERVICE_UNAVAILABLE ? "1" : NULL) &&
           add_header(response, MHD_HTTP_HEADER_CONNECTION, closes ? "close" : NULL) &&
           /* Or nginx would hold the lines back. */
           add_header(response, "X-Accel-Buffering", x->streaming ? "no" : NULL) &&
           add_cors(x, response);
}

enum MHD_Result send_reply(exchange *x) {
    struct MHD_Response *response = create_response(x);
    if (!response) {
        return MHD_NO;
    }
    x->sent_status = x->task.reply.status;
    enum MHD_Result result =
        add_headers(x, response)
            ? MHD_queue_response(x->connection, (unsigned)x->sent_status, response)
            : MHD_NO;
    MHD_destroy_response(response);
    return result;
}
