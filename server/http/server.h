/* What the parts of the HTTP layer share. All of it belongs to the event loop's thread, but for the
 * list of news. */
#ifndef HTTP_SERVER_H
#define HTTP_SERVER_H

#include <microhttpd.h>

#include "api/call.h"
#include "app/secrets.h"
#include "app/settings.h"
#include "base/log.h"
#include "http/packed_files.h"
#include "jobs/jobs.h"

typedef struct exchange exchange;
typedef struct client client;
typedef struct metrics metrics;

typedef enum {
    SERVING,
    DRAINING,   /* /readyz says no, but all else is served */
    FINISHING,  /* nothing new is taken, and searches run on */
    CUTTING_OFF /* searches return their best so far */
} server_phase;

typedef struct {
    const settings *settings;
    const secrets *secrets;
    api_service service;
    struct MHD_Daemon *daemon;
    pool *pool;
    pz_memory_pool *memory;
    logger *log;
    jobs *jobs;
    metrics *metrics;
    packed_files packed_files;
    server_phase phase;

    client *clients;
    size_t client_count, surplus_count, client_limit;
    size_t exchange_count, working_count;
    uint64_t next_id;
    bool has_new_work;
    bool must_run_again; /* libmicrohttpd has work that no socket will announce */

    int news_fd;
    pthread_mutex_t news_lock;
    exchange *news; /* those whose errands have something to tell */
} server;

/* A connection. */
struct client {
    client *previous, *next;
    int fd;
    int64_t deadline_ns; /* by which it must have done its part; 0 while the server is working */
    uint64_t bytes_credited;
    exchange *exchange;
    bool is_surplus; /* it came when the connections were full */
};

/* Connections beyond the limit, which are told that the server is full. */
enum { SURPLUS_CLIENTS = 64 };

void on_connection(void *self, struct MHD_Connection *connection, void **context,
                   enum MHD_ConnectionNotificationCode event);

/* Gives a client the usual time for its next step. Moving bytes earns it more. */
void expect_from_client(const server *s, client *c);

#define WATCH_INTERVAL_NS (20 * NS_PER_MS)

/* Drops clients that are past their deadlines, and interrupts the work of those that have left. */
void watch_clients(server *s);

void drop_client(client *c);

#endif
