/* One request and its reply, from the first header to the last byte. */
#ifndef HTTP_EXCHANGE_H
#define HTTP_EXCHANGE_H

#include "http/server.h"

enum { MAX_ID_SIZE = 128, MAX_LOGGED_PATH = 200 };

struct exchange {
    request_task task; /* first, so that one pointer is the other */
    server *server;
    struct MHD_Connection *connection; /* NULL once the request is over */
    client *client;

    char id[MAX_ID_SIZE + 1], method[16], path[MAX_LOGGED_PATH + 1];
    const char *page; /* outside /v1/: its name in the metrics */
    int64_t started_ns;
    uint64_t declared_size, bytes_in, bytes_out;
    int sent_status;

    /* A reply that is known from the headers alone is sent after the body has been thrown away. */
    bool has_reply;
    pz_text fixed_body;         /* in place of the reply's own */
    const char *allow;          /* the methods of the route, for the Allow header */
    const char *const *headers; /* optional: further names and values in turn, up to a NULL */

    bool working;   /* the errand is under way */
    bool streaming; /* the reply is sent while it is written */
    bool suspended;

    /* Under the server's news lock. */
    exchange *next_news;
    bool in_news, task_done;
};

enum MHD_Result on_request(void *self, struct MHD_Connection *connection, const char *path,
                           const char *method, const char *version, const char *upload,
                           size_t *upload_size, void **context);
void on_request_over(void *self, struct MHD_Connection *connection, void **context,
                     enum MHD_RequestTerminationCode why);

/* Resumes the connections whose errands have news. */
void deliver_news(server *s);

void suspend(exchange *x);

static inline const char *header_of(const exchange *x, const char *name) {
    return MHD_lookup_connection_value(x->connection, MHD_HEADER_KIND, name);
}

/* In request.c: looks at the request line and the headers. It leaves either a reply, or an errand
 * that lacks only its body. */
void read_head(exchange *x, const char *path, const char *method);
size_t unescape_keeping_nul(void *unused, struct MHD_Connection *connection, char *text);
void refuse_large_body(exchange *x);

/* The routes outside /v1/, in probes.c and site.c. False if the path is none of theirs. */
bool answer_probe(exchange *x, const char *path);
bool answer_site(exchange *x, const char *path);

static inline void answer_with(exchange *x, const char *type, pz_text body) {
    x->task.reply.status = MHD_HTTP_OK;
    x->task.reply.content_type = type;
    x->fixed_body = body;
}

/* In reply.c. */
enum MHD_Result send_reply(exchange *x);

#endif
