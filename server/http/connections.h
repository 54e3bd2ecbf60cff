/* The list of open connections, and the checks on them that libmicrohttpd does not make. Its own
 * timeout covers only inactivity, so a client that sends a byte now and then could stay for ever;
 * and it does not notice when the client of a suspended connection leaves. Only the event loop's
 * thread uses this module. */
#ifndef HTTP_CONNECTIONS_H
#define HTTP_CONNECTIONS_H

#include <sys/queue.h>

#include "scheduler/request_task.h"

/* How many connections are accepted beyond the limit, to be told that the server is full. */
enum { SURPLUS_CONNECTIONS = 64 };

/* How soon a search stops after its client has left. */
#define DISCONNECT_CHECK_NS INT64_C(20000000)

typedef struct connection {
    LIST_ENTRY(connection) link;
    int fd;
    bool is_surplus; /* it was accepted beyond the limit */

    /* When the client must have sent its request or taken its reply; 0 while it waits for us. */
    int64_t deadline_ns;
    uint64_t bytes_credited; /* the bytes moved that have already extended a deadline */

    request_task *task; /* the work under way for its request, or NULL */
} connection;

/* Set `limit` and `timeout_ns`, and leave the rest zero. */
typedef struct {
    size_t limit;
    int64_t timeout_ns;
    LIST_HEAD(, connection) newest_first;
    size_t count, surplus_count; /* `count` includes the surplus ones */
} connection_list;

/* Records a new connection. If there is no memory, it shuts the socket down and returns NULL. */
connection *add_connection(connection_list *list, int fd);

/* Forgets and frees a connection that libmicrohttpd has closed. */
void remove_connection(connection_list *list, connection *c);

/* Gives the client the usual time for its next step. Moving bytes earns it more. */
static inline void start_client_timeout(const connection_list *list, connection *c,
                                        int64_t now_ns) {
    c->deadline_ns = now_ns + list->timeout_ns;
}

/* Shuts the socket down, which makes libmicrohttpd close the connection. */
void drop_connection(connection *c);

/* Drops the connections that are past their deadlines, and interrupts the tasks of clients that
 * have left. With `is_stopping` it interrupts all tasks. */
void check_connections(connection_list *list, bool is_stopping);

#endif
