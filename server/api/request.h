/* An API request and its reply, independent of how they travel. The HTTP layer, the job service and
 * the command line each fill in an api_request, and get back an api_reply. */
#ifndef API_REQUEST_H
#define API_REQUEST_H

#include <stdatomic.h>

#include "base/buffer.h"
#include "base/digest.h"

typedef struct api_service api_service;
typedef struct puzzle_descriptor puzzle_descriptor;
typedef struct operation operation;

enum { ALLOWS_GET = 1, ALLOWS_POST = 2, ALLOWS_DELETE = 4 };

/* What a method and a path stand for. See routes.h. */
typedef struct {
    const operation *operation;      /* NULL if the path exists, but not with that method */
    const puzzle_descriptor *puzzle; /* NULL for an operation that belongs to no puzzle */
    int number;                      /* the part of the path that matched "{n}" */
    char id[2 * DIGEST_SIZE];        /* the part of the path that matched "{id}" */
    unsigned methods;                /* without an operation: the ALLOWS_* flags of the path */
} api_route;

/* The Content-Type of the body, as far as it matters. */
typedef enum { SENT_AS_OTHER, SENT_AS_JSON, SENT_AS_FORM } body_type;

/* The form in which the client wants the reply. */
typedef enum {
    REPLY_JSON,
    REPLY_TEXT,   /* a line with the cost, for each item */
    REPLY_NDJSON, /* a batch, streamed as a line of JSON for each item */
    REPLY_CSV,    /* a batch, as a table */
    REPLY_PACK,   /* a batch, in the puzzle's own file format for collections */
    REPLY_FORMAT_COUNT
} reply_format;

/* Why the work on a request was cancelled. */
typedef enum {
    NOT_INTERRUPTED,
    CLIENT_LEFT,
    CANCELLED,
    SERVER_STOPPING,
    QUEUE_FULL,   /* it needs a worker slot, and the server's queue has no room */
    CLIENT_AT_CAP /* it needs a worker slot, and its API key has all the work that it may have */
} interruption;

/* A request for a job is read twice: to check it when it is submitted, and later to answer it. */
typedef enum { DIRECT, CHECK_FOR_JOB, IN_JOB } request_role;

typedef struct {
    const char *name, *value;
} query_option;

typedef struct {
    const api_service *service;
    api_route route;
    pz_text body;
    body_type body_type;
    const char *charset;        /* as its Content-Type or its form declares it; else NULL */
    bool is_gzip_encoded;       /* it came with Content-Encoding: gzip. See upload.h */
    const char *multipart_type; /* its whole Content-Type if it is a multipart form; else NULL */
    const query_option *query;
    size_t query_count;
    reply_format format;
    bool prefers_png; /* for a picture whose `format` is not given */
    bool wants_only_head;
    bool is_from_command_line; /* messages then speak of flags, and not of a query string */
    bool bypasses_cache;       /* the client sent Cache-Control: no-cache */
    request_role role;
    const char *idempotency_key; /* NULL if there is none */
    const char *request_id;      /* its X-Request-Id, for the log; may be NULL */
    const char *last_event_id;   /* the Last-Event-ID of an event stream; NULL if there is none */
    const char *best_solution;   /* of a job that was started before: the best found then */
    int64_t received_ns;         /* time limits count from here */

    /* Whose request it is. `client` is the name of the API key, or NULL on a server without keys.
     */
    const char *client;
    size_t max_running, max_waiting; /* that key's caps on long work; 0 for none */

    /* How a solver borrows idle workers. The scheduler sets it; NULL where there is no pool. */
    pz_lend_fn *lend_thread;
    void *lend_context;

    /* The scheduler and the HTTP layer set these, from any thread, while the request runs. */
    _Atomic interruption interrupted;
    _Atomic int64_t queued_ns; /* how long it has waited for a thread or a worker slot */
    _Atomic int64_t cpu_ns; /* the CPU time of all its threads; counted only if it has a client */
    atomic_bool never_started; /* its time ran out before it had a worker slot at all */
} api_request;

/* Whether the scheduler has refused the request a place in the queue. */
static inline bool is_turned_away(const api_request *request) {
    return request->interrupted == QUEUE_FULL || request->interrupted == CLIENT_AT_CAP;
}

/* Start from {.body = {.budget}}. */
typedef struct {
    int status; /* of HTTP; 0 until there is a reply */
    const char *content_type;
    buffer body;
    buffer warnings; /* where the body is not JSON and can't hold them: "code: detail\n" for each */
    char location[2 * DIGEST_SIZE]; /* the path of what was created; else empty */
    const char *outcome;            /* a word for the log: a search's status, or a problem's code */
    bool follows_from_url;          /* a GET of the same URL and Accept always gives this reply */
    pz_progress summary;            /* the figures of a search, with costs in the API's units */
} api_reply;

#define JSON_TYPE "application/json"
#define TEXT_TYPE "text/plain; charset=utf-8"
#define EVENTS_TYPE "text/event-stream"
#define NDJSON_TYPE "application/x-ndjson"
#define SVG_TYPE "image/svg+xml"
#define PNG_TYPE "image/png"
#define CSV_TYPE "text/csv; charset=utf-8"

static inline bool is_png_reply(const api_reply *reply) {
    return reply->content_type && strcmp(reply->content_type, PNG_TYPE) == 0;
}

/* Sets up the JSON library. Call it once, before any thread starts. */
void api_init(void);

#endif
