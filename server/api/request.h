/* A request and its reply, with nothing in them of how they travel. */
#ifndef API_REQUEST_H
#define API_REQUEST_H

#include <stdatomic.h>

#include "base/buffer.h"
#include "base/digest.h"

typedef struct puzzle_descriptor puzzle_descriptor;
typedef struct operation operation;
typedef struct map_cache map_cache;
typedef struct cached_map cached_map;
typedef struct map_store map_store;
typedef struct jobs jobs;

enum { ALLOWS_GET = 1, ALLOWS_POST = 2, ALLOWS_DELETE = 4 };

/* What all requests share. */
typedef struct {
    int64_t max_time_ms, max_job_time_ms;
    size_t max_body_bytes;
    const char *levels_dir; /* NULL for the built-in maps */

    /* Each is NULL where there is none. */
    map_cache *maps;
    const map_store *stored_maps;
    jobs *jobs;
} api_service;

typedef struct {
    const operation *operation;
    const puzzle_descriptor *puzzle; /* NULL for an operation on none */
    int number;                      /* what stood for "{n}" in the operation's name */
    char id[2 * DIGEST_SIZE];        /* or for "{id}" */
    unsigned methods;                /* without an operation: the ALLOWS_* of the path */
} api_route;

typedef enum { SENT_AS_OTHER, SENT_AS_JSON, SENT_AS_FORM } body_type;
typedef enum { REPLY_JSON, REPLY_TEXT, REPLY_NDJSON } reply_format;
typedef enum { NOT_INTERRUPTED, CLIENT_LEFT, CANCELLED, SERVER_STOPPING, QUEUE_FULL } interruption;

/* A request for a job is read twice: to check it, and later to answer it. */
typedef enum { DIRECT, CHECK_FOR_JOB, IN_JOB } request_role;

typedef struct {
    const char *name, *value;
} query_option;

typedef struct {
    const api_service *service;
    api_route route;
    pz_text body;
    body_type body_type;
    const query_option *query;
    size_t query_count;
    reply_format format;
    bool wants_only_head;
    request_role role;
    const char *idempotency_key; /* NULL if there is none */
    int64_t received_ns;
    _Atomic interruption interrupted; /* why its budgets were cancelled; any thread may set it */
} api_request;

typedef struct {
    int status;
    const char *content_type;
    buffer body;
    char location[2 * DIGEST_SIZE]; /* of what was created; else empty */
    const char *outcome;            /* a word for the log: a solve's status, or a problem's code */
    pz_progress summary;            /* of a solve, in the API's units */
} api_reply;

#define JSON_TYPE "application/json"
#define TEXT_TYPE "text/plain; charset=utf-8"
#define EVENTS_TYPE "text/event-stream"
#define NDJSON_TYPE "application/x-ndjson"

/* Call it once, before any thread starts. */
void api_init(void);

#endif
