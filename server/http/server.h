/* The state of a running server, which all the files of the HTTP layer share. serve.c creates it.
 * Only the event loop's thread uses it, except where a member says otherwise. */
#ifndef HTTP_SERVER_H
#define HTTP_SERVER_H

#include "app/secrets.h"
#include "app/settings.h"
#include "base/log.h"
#include "http/connections.h"
#include "http/request_counts.h"
#include "http/update_queue.h"
#include "jobs/jobs.h"
#include "web/compressed_files.h"

enum { MAX_SPARE_EXCHANGES = 256 };

/* The phases after the first are the steps of a shutdown. */
typedef enum {
    SERVING,
    DRAINING,   /* /readyz answers 503, but everything else is still served */
    FINISHING,  /* no new request is accepted, and searches go on */
    CUTTING_OFF /* searches are interrupted, and return their best so far */
} server_phase;

/* What happened during one turn of the event loop, as far as it decides what the loop does next. */
typedef struct {
    int64_t started_ns;
    bool has_queued_tasks;     /* so the pool must be woken */
    bool has_more_to_do;       /* libmicrohttpd has work left that no socket will announce */
    bool has_unsuspended_task; /* see wait_for_task in exchange.h */
} loop_turn;

typedef struct {
    const settings *settings;
    secrets *secrets;
    server_phase phase;

    /* These may be used from any thread. */
    api_service service;
    pool *pool;
    pz_memory_pool *memory;
    logger *log;
    job_service *jobs;
    update_queue updates;

    connection_list connections;
    size_t exchange_count; /* requests that have begun and not yet been logged */
    size_t task_count;     /* those of them that the pool is working on */
    void *spare_exchanges[MAX_SPARE_EXCHANGES]; /* blocks from malloc, for exchange.c to reuse */
    size_t spare_count;
    uint64_t next_request_id;
    loop_turn turn;

    pz_budget *budget; /* for the two members below; it does not draw on `memory` */
    compressed_files compressed_files;
    buffer header_value; /* scratch space for building a header */

    request_counts *counts;
    int64_t start_time; /* in Unix time */
} server;

/* Creates the pool, the caches and the log. False if the system refuses any of them. Call
 * close_server in either case. */
bool open_server(server *s, const settings *set, secrets *from_files);

/* Starts the job service. False on failure. */
bool start_jobs(server *s);

/* Waits for all threads, and frees everything. No exchange may be open. */
void close_server(server *s);

#endif
