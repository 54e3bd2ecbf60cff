/* Chooses a response's headers, and feeds a streamed body to libmicrohttpd. */
#include "http/response.h"

#include <stdio.h>
#include <sys/socket.h>

#include "api/generator.h"
#include "base/escape.h"
#include "base/gzip.h"
#include "http/origins.h"

enum { STREAM_BLOCK = 16 << 10, MAX_WARNING_HEADER = 1000 };

#define EXPOSED_HEADERS "Location, Retry-After, X-Request-Id, Puzzled-Warning, Preference-Applied"

/* libmicrohttpd calls it for the next piece of a streamed body. If it returned 0 without suspending
 * the connection, it would be called again at once. */
static ssize_t read_stream(void *self, uint64_t position, char *to, size_t room) {
    (void)position;
    exchange *x = self;
    size_t size = task_take(&x->task, to, room);
    x->bytes_out += size;
    x->server->turn.has_more_to_do = true;
    if (size == 0 && x->state == ANSWERED) {
        return x->task.reply.body.failed ? MHD_CONTENT_READER_END_WITH_ERROR
                                         : MHD_CONTENT_READER_END_OF_STREAM;
    }
    if (size == 0) {
        suspend_exchange(x);
    }
    return (ssize_t)size;
}

static struct MHD_Response *create_response(exchange *x) {
    if (x->is_streaming) {
        return MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, STREAM_BLOCK, read_stream, x,
                                                 NULL);
    }
    pz_text body = x->fixed_body.bytes ? x->fixed_body : buffer_text(&x->task.reply.body);
    x->bytes_out = body.size;
    expect_client(x);
    return MHD_create_response_from_buffer(body.size, (char *)body.bytes, MHD_RESPMEM_PERSISTENT);
}

/* A response to which headers are being added. */
typedef struct {
    struct MHD_Response *response;
    bool failed;
} header_list;

/* A NULL value adds nothing. */
static void add_header(header_list *list, const char *name, const char *value) {
    if (value && MHD_add_response_header(list->response, name, value) != MHD_YES) {
        list->failed = true;
    }
}

static void add_cors_headers(header_list *list, const exchange *x) {
    const char *allowed = allowed_origin(x);
    if (!allowed || strcmp(allowed, "*") != 0) {
        add_header(list, MHD_HTTP_HEADER_VARY, MHD_HTTP_HEADER_ORIGIN);
    }
    if (!allowed) {
        return;
    }
    add_header(list, "Access-Control-Allow-Origin", allowed);
    add_header(list, "Access-Control-Expose-Headers", EXPOSED_HEADERS);
    if (strcmp(x->method, MHD_HTTP_METHOD_OPTIONS) == 0) {
        add_header(list, "Access-Control-Allow-Methods", x->allow);
        add_header(list, "Access-Control-Allow-Headers", "*, Authorization");
        add_header(list, "Access-Control-Max-Age", "86400");
    }
}

/* Joins the lines of `warnings` with " | ", and encodes them so that they are safe in a header. If
 * they don't all fit, a last entry says so. */
static void put_warnings(buffer *out, pz_text warnings) {
    const char *end = warnings.bytes + warnings.size;
    for (const char *line = warnings.bytes; line < end;) {
        const char *line_break = memchr(line, '\n', (size_t)(end - line));
        size_t size = (size_t)((line_break ? line_break : end) - line);
        put(out, out->size > 0 ? " | " : "");
        size_t start = out->size;
        put_percent_encoded(out, (pz_text){line, size}, "%|");
        if (out->size > MAX_WARNING_HEADER) {
            out->size = start;
            put(out, "more_warnings: There are more; the JSON reply has them all.");
            return;
        }
        line += line_break ? size + 1 : size;
    }
}

static void add_warning_header(header_list *list, const exchange *x) {
    buffer *value = &x->server->header_value;
    put_warnings(value, buffer_text(&x->task.reply.warnings));
    add_header(list, "Puzzled-Warning", buffer_string(value));
    list->failed = list->failed || value->failed;
    buffer_clear(value);
}

/* While the server is stopping another replica can answer at once; otherwise the client should wait
 * for the queue to empty. */
static int seconds_until_retry(const exchange *x) {
    if (x->task.retry_after_seconds > 0) {
        return x->task.retry_after_seconds;
    }
    const server *s = x->server;
    return s->phase >= FINISHING ? 1 : slots_load(pool_slots(s->pool)).backlog_seconds;
}

static void add_retry_after(header_list *list, const exchange *x) {
    char seconds[16];
    (void)snprintf(seconds, sizeof seconds, "%d", seconds_until_retry(x));
    add_header(list, MHD_HTTP_HEADER_RETRY_AFTER, seconds);
}

static void add_headers_for_status(header_list *list, const exchange *x) {
    int status = x->sent_status;
    if (status == MHD_HTTP_CREATED || status == MHD_HTTP_ACCEPTED) {
        add_header(list, MHD_HTTP_HEADER_LOCATION, x->task.reply.location);
    }
    if (status == MHD_HTTP_ACCEPTED && x->honours_prefer) {
        add_header(list, "Preference-Applied", "respond-async");
    }
    if (status == MHD_HTTP_SERVICE_UNAVAILABLE || status == MHD_HTTP_TOO_MANY_REQUESTS) {
        add_retry_after(list, x);
    }
    add_header(list, MHD_HTTP_HEADER_ALLOW, x->allow);
}

static void add_headers_for_body(header_list *list, const exchange *x) {
    add_header(list, MHD_HTTP_HEADER_CONTENT_TYPE, x->task.reply.content_type);
    if (x->is_streaming) {
        /* Without this, nginx would hold the lines back. */
        add_header(list, "X-Accel-Buffering", "no");
        return;
    }
    if (x->task.is_gzipped) {
        add_header(list, MHD_HTTP_HEADER_CONTENT_ENCODING, "gzip");
    }
    if (x->task.is_gzipped || x->bytes_out >= LEAST_TO_GZIP) {
        add_header(list, MHD_HTTP_HEADER_VARY, MHD_HTTP_HEADER_ACCEPT_ENCODING);
    }
    if (x->task.reply.warnings.size > 0) {
        add_warning_header(list, x);
    }
}

/* A generated puzzle is cached for a day, since a new release may give its seed another. One that
 * needed a key is for that key alone. */
static void add_cache_headers(header_list *list, const exchange *x) {
    const api_request *request = &x->task.request;
    bool is_generated = request->route.operation == &GENERATE_BY_GET;
    if (is_generated && x->sent_status == MHD_HTTP_OK && x->task.reply.follows_from_url) {
        add_header(list, MHD_HTTP_HEADER_CACHE_CONTROL,
                   request->client ? "private, max-age=86400" : "public, max-age=86400");
        add_header(list, MHD_HTTP_HEADER_VARY, "Accept, Authorization");
    } else if (is_generated || x->task.handler) { /* only a job has a handler */
        add_header(list, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
    }
}

static bool add_headers(struct MHD_Response *response, const exchange *x) {
    header_list list = {.response = response};
    for (const char *const *pair = x->headers; pair && *pair; pair += 2) {
        add_header(&list, pair[0], pair[1]);
    }
    add_headers_for_body(&list, x);
    add_headers_for_status(&list, x);
    add_header(&list, "X-Request-Id", x->id);
    add_cache_headers(&list, x);
    if (x->connection->is_surplus || x->server->phase != SERVING) {
        add_header(&list, MHD_HTTP_HEADER_CONNECTION, "close");
    }
    add_cors_headers(&list, x);
    return !list.failed;
}

enum MHD_Result send_response(exchange *x) {
    struct MHD_Response *response = create_response(x);
    if (!response) {
        return MHD_NO;
    }
    x->sent_status = x->task.reply.status;
    x->server->turn.has_more_to_do = true;
    enum MHD_Result result = MHD_NO;
    if (add_headers(response, x)) {
        result = MHD_queue_response(x->mhd, (unsigned)x->sent_status, response);
    }
    MHD_destroy_response(response);
    return result;
}

void send_refusal_and_close(int fd, const api_reply *reply, const char *request_id) {
    buffer out = {.budget = reply->body.budget};
    put_format(&out, "HTTP/1.1 %d %s\r\nConnection: close\r\n", reply->status,
               MHD_get_reason_phrase_for((unsigned)reply->status));
    if (request_id) {
        put_format(&out, "X-Request-Id: %s\r\n", request_id);
    }
    put_format(&out, "Content-Type: %s\r\nContent-Length: %zu\r\n\r\n", reply->content_type,
               reply->body.size);
    put_bytes(&out, reply->body.bytes, reply->body.size);
    if (!out.failed) {
        (void)send(fd, out.bytes, out.size, MSG_DONTWAIT | MSG_NOSIGNAL);
    }
    buffer_clear(&out);
    shutdown(fd, SHUT_RDWR);
}
