/* Takes each request through its steps as libmicrohttpd reports them: dispatch when the headers
 * have come, collect the body, start the task, and send the response. */
#include "http/http_callbacks.h"

#include <strings.h>

#include "http/dispatch.h"
#include "http/response.h"

enum {
    /* libmicrohttpd keeps a request's headers and builds the response's in one buffer of this size.
     * If the response's don't fit, it closes the connection without a word. */
    CONNECTION_BUFFER = 32 << 10,
    MAX_HEADER_BYTES = CONNECTION_BUFFER - MAX_RESPONSE_HEADER_BYTES,
    MAX_QUERY_PARAMETERS = 200,

    /* Many clients read no response until they have sent their whole body. So a refused body is
     * read and thrown away, unless it is this far over the limit. */
    DISCARD_MARGIN = 256 << 20,

    LEAST_BODY_GROWTH = 128 << 10
};

/* Its address is the context of a request that on_request_target has refused. */
static char already_refused;

static int socket_of(struct MHD_Connection *mhd) {
    return MHD_get_connection_info(mhd, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

static void on_connection(void *self, struct MHD_Connection *mhd, void **context,
                          enum MHD_ConnectionNotificationCode event) {
    server *s = self;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        *context = add_connection(&s->connections, socket_of(mhd));
    } else if (*context) {
        remove_connection(&s->connections, *context);
        s->turn.has_more_to_do = true;
    }
}

/* Called with the request target before it is parsed. If the entries for its query parameters fill
 * the connection's buffer, libmicrohttpd has no room left to refuse the request, so that is done
 * here. Returns the first context that on_request sees. */
static void *on_request_target(void *self, const char *target, struct MHD_Connection *mhd) {
    server *s = self;
    size_t separators = 0;
    for (const char *at = strchr(target, '&'); at; at = strchr(at + 1, '&')) {
        separators++;
    }
    if (separators >= MAX_QUERY_PARAMETERS) {
        api_reply reply = {.body = {.budget = s->budget}};
        reply_with_error(&reply, URI_TOO_LONG, "The query string has over %d parameters.",
                         MAX_QUERY_PARAMETERS);
        send_refusal_and_close(socket_of(mhd), &reply, NULL);
        buffer_clear(&reply.body);
        return &already_refused;
    }
    return NULL;
}

/* libmicrohttpd would decode "%00" and so cut the text short. Left as it is, it matches nothing. */
static size_t unescape_keeping_nul(void *unused, struct MHD_Connection *mhd, char *text) {
    (void)unused;
    (void)mhd;
    return strstr(text, "%00") ? strlen(text) : MHD_http_unescape(text);
}

static uint64_t discard_limit(const exchange *x) {
    return (uint64_t)x->server->service.max_body_bytes + DISCARD_MARGIN;
}

/* Whether to send a refusal without waiting for the body, which closes the connection. */
static bool must_answer_at_once(const exchange *x) {
    int status = x->task.reply.status;
    const char *expect = x->received.expect;
    bool awaits_permission = expect && strcasecmp(expect, "100-continue") == 0;
    bool body_is_unreadable = status == MHD_HTTP_BAD_REQUEST || x->declared_size > discard_limit(x);
    return x->state == ANSWERED &&
           (body_is_unreadable || (awaits_permission && status >= MHD_HTTP_BAD_REQUEST));
}

/* A request target may be a whole URL, which a server must accept (RFC 9112, 3.2.2). */
static const char *path_of(const char *target) {
    if (strncasecmp(target, "http://", strlen("http://")) != 0 &&
        strncasecmp(target, "https://", strlen("https://")) != 0) {
        return target;
    }
    const char *path = strchr(strstr(target, "//") + 2, '/');
    return path ? path : "/";
}

/* RFC 9112, 3.2. HTTP/1.0 has no Host, and load balancers still use it for their probes. */
static bool has_valid_host(const exchange *x, const char *version) {
    const char *host = x->received.host;
    return host ? !strstr(host, ", ") : strcmp(version, MHD_HTTP_VERSION_1_0) == 0;
}

static enum MHD_Result on_headers(exchange *x, const char *method, const char *path,
                                  const char *version) {
    if (x->received.memory_taken > MAX_HEADER_BYTES) {
        reply_with_error(&x->task.reply, HEADERS_TOO_LARGE,
                         "The request line and the headers take %zu bytes; the limit is %d. Send "
                         "long fields in the body.",
                         x->received.memory_taken, MAX_HEADER_BYTES);
        x->sent_status = x->task.reply.status;
        send_refusal_and_close(x->connection->fd, &x->task.reply, x->id);
        return MHD_NO;
    }
    if (has_valid_host(x, version)) {
        dispatch_request(x, method, path);
    } else {
        reply_with_error(&x->task.reply, BAD_REQUEST, "A request must have one Host header.");
        x->state = ANSWERED;
    }
    return must_answer_at_once(x) ? send_response(x) : MHD_YES;
}

/* Memory is taken as the bytes come, not as Content-Length promises them. */
static void append_to_body(exchange *x, const char *bytes, size_t size) {
    buffer *body = &x->task.body;
    if (body->size + size >= body->capacity) {
        uint64_t wanted = 2 * (body->size + size) + LEAST_BODY_GROWTH;
        uint64_t most = x->declared_size ? x->declared_size : x->server->service.max_body_bytes;
        buffer_resize(body, (size_t)(wanted < most ? wanted : most) + 1);
    }
    put_bytes(body, bytes, size);
    if (body->failed) {
        buffer_clear(body);
        reply_with_problem(&x->task.reply, &OUT_OF_MEMORY);
        x->state = ANSWERED;
    }
}

static enum MHD_Result on_body_piece(exchange *x, const char *bytes, size_t size) {
    x->bytes_in += size;
    if (x->state == RECEIVING && x->bytes_in > x->server->service.max_body_bytes) {
        buffer_clear(&x->task.body);
        refuse_large_body(x);
        x->state = ANSWERED;
    }
    if (x->state == RECEIVING) {
        append_to_body(x, bytes, size);
    }
    if (x->bytes_in != x->declared_size) {
        x->server->turn.has_more_to_do = true;
    }
    return x->bytes_in > discard_limit(x) ? MHD_NO : MHD_YES;
}

static enum MHD_Result on_body_complete(exchange *x) {
    if (x->state == RECEIVING) {
        start_task(x);
    }
    if (x->state == WORKING && !x->is_streaming) {
        wait_for_task(x);
        return MHD_YES;
    }
    return send_response(x);
}

/* libmicrohttpd calls this with the headers, then with each piece of the body, and then without
 * data until it is given a response. MHD_NO closes the connection. */
static enum MHD_Result on_request(void *self, struct MHD_Connection *mhd, const char *target,
                                  const char *method, const char *version, const char *piece,
                                  size_t *piece_size, void **context) {
    if (*context == &already_refused) {
        return MHD_NO;
    }
    exchange *x = *context;
    if (!x) {
        const char *path = path_of(target);
        x = open_exchange(self, mhd, method, path);
        *context = x;
        return x ? on_headers(x, method, path, version) : MHD_NO;
    }
    size_t size = *piece_size;
    *piece_size = 0;
    return size > 0 ? on_body_piece(x, piece, size) : on_body_complete(x);
}

static void on_request_ended(void *self, struct MHD_Connection *mhd, void **context,
                             enum MHD_RequestTerminationCode why) {
    (void)self;
    (void)mhd;
    (void)why;
    if (*context && *context != &already_refused) {
        end_exchange(*context);
        *context = NULL;
    }
}

struct MHD_Daemon *start_http_daemon(server *s, int listener) {
    unsigned connection_limit = (unsigned)(s->connections.limit + SURPLUS_CONNECTIONS);
    /* clang-format off */
    return MHD_start_daemon(MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, s,
                            MHD_OPTION_LISTEN_SOCKET, listener,
                            MHD_OPTION_CONNECTION_LIMIT, connection_limit,
                            MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BUFFER,
                            MHD_OPTION_NOTIFY_CONNECTION, on_connection, s,
                            MHD_OPTION_URI_LOG_CALLBACK, on_request_target, s,
                            MHD_OPTION_NOTIFY_COMPLETED, on_request_ended, s,
                            MHD_OPTION_UNESCAPE_CALLBACK, unescape_keeping_nul, NULL,
                            MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1,
                            MHD_OPTION_END);
    /* clang-format on */
}
