/* An exchange is one HTTP request and its response, from the first header to the last byte. It
 * holds the task that the worker pool runs for the request. http_callbacks.c opens and closes
 * exchanges, and the other files of the HTTP layer read and fill them in, all on the event loop's
 * thread. */
#ifndef HTTP_EXCHANGE_H
#define HTTP_EXCHANGE_H

#include "http/request_headers.h"
#include "http/server.h"

enum { MAX_REQUEST_ID = 128, MAX_LOGGED_PATH = 200, SUSPEND_AFTER_MS = 5 };

typedef enum {
    RECEIVING, /* the body is being received, for a task that will start at its end */
    WORKING,   /* the pool is running the task */
    ANSWERED   /* the reply is complete. Any body that is still arriving is thrown away */
} exchange_state;

typedef struct {
    request_task task; /* first, so that a pointer to the task also points to its exchange */
    task_update update;
    server *server;
    exchange_state state;
    bool is_streaming; /* the reply is sent while the task is still writing it */
    bool is_suspended;

    /* These are valid only until libmicrohttpd ends the request, when `mhd` becomes NULL. The
     * exchange itself lives on until its task has ended too. */
    struct MHD_Connection *mhd;
    connection *connection;
    request_headers received;

    /* For the log and the metrics. */
    char id[MAX_REQUEST_ID + 1], method[16], path[MAX_LOGGED_PATH + 1];
    char client[MAX_KEY_NAME + 1]; /* of its API key; a copy, since SIGHUP may replace the keys */
    const char *page;              /* for a route outside /v1/: its label in the metrics */
    int64_t started_ns;
    uint64_t declared_size, bytes_in, bytes_out;
    int sent_status;

    /* What the response has beyond `task.reply`. All are optional. */
    pz_text fixed_body;         /* static text, sent in place of the reply's body */
    const char *allow;          /* the route's methods, for the Allow header */
    const char *const *headers; /* further names and values in turn, ending in NULL */
    bool honours_prefer;        /* it is a job because of Prefer: respond-async */
} exchange;

/* Starts an exchange, and reads the request's headers. NULL if there is no memory. */
exchange *open_exchange(server *s, struct MHD_Connection *mhd, const char *method,
                        const char *path);

/* To be called when libmicrohttpd is done with the request, whether or not it was answered. Logs
 * and frees the exchange; or, if its task is still running, interrupts that and leaves the rest to
 * on_task_update. */
void end_exchange(exchange *x);

/* Starts the client's timeout: it is now the client's turn to send or to read. */
void expect_client(exchange *x);

/* Hands the request, with its whole body, to the worker pool. */
void start_task(exchange *x);

/* To be called each time libmicrohttpd asks for a response that the task has not yet produced. It
 * asks on every turn of the loop until the connection is suspended. Suspending and resuming cost
 * three system calls, more than most tasks do, so that happens only after SUSPEND_AFTER_MS. That is
 * longer than the kernel's tick, so the loop's timeout needs no timer interrupt of its own. */
void wait_for_task(exchange *x);

/* Makes libmicrohttpd leave the connection alone until the task's next update. */
void suspend_exchange(exchange *x);

/* The event loop calls it for each update in the server's queue. */
update_handler on_task_update;

/* Copies a string into memory that lasts as long as the exchange. Returns NULL for NULL. If there
 * is no memory it also returns NULL, and makes the reply say so. */
const char *keep_string(exchange *x, const char *text);

/* Makes the reply a 200 with a static body. */
static inline void answer_with(exchange *x, const char *type, pz_text body) {
    x->task.reply.status = MHD_HTTP_OK;
    x->task.reply.content_type = type;
    x->fixed_body = body;
}

#endif
