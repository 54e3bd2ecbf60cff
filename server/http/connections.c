/* Keeps connections in a doubly linked list, and asks the kernel about each: TCP_INFO for the bytes
 * that it has moved, and POLLRDHUP for whether its client has left. */
#include "http/connections.h"

#include <linux/tcp.h>
#include <netinet/in.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>

/* Once its timeout is used up, a client must move at least 32 KiB a second. */
#define NS_PER_BYTE (INT64_C(1000000000) / (32 << 10))

enum { POLL_BATCH = 256 };

void drop_connection(connection *c) {
    shutdown(c->fd, SHUT_RDWR);
    c->deadline_ns = 0;
}

/* Only the kernel knows how much of a reply the client has taken. An extension is at most one
 * timeout; otherwise a client that was once fast could stall for long, and hold on to memory. */
static void extend_deadline_or_drop(const connection_list *list, connection *c, int64_t now) {
    struct tcp_info info = {0};
    getsockopt(c->fd, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    uint64_t moved = info.tcpi_bytes_received + info.tcpi_bytes_acked;
    int64_t earned = (int64_t)(moved - c->bytes_credited) * NS_PER_BYTE;
    c->bytes_credited = moved;
    c->deadline_ns += earned < list->timeout_ns ? earned : list->timeout_ns;
    if (now > c->deadline_ns) {
        drop_connection(c);
    }
}

static void drop_oldest_surplus(connection_list *list) {
    connection *oldest = NULL;
    for (connection *c = LIST_FIRST(&list->newest_first); c; c = LIST_NEXT(c, link)) {
        if (c->is_surplus && c->deadline_ns) {
            oldest = c;
        }
    }
    if (oldest) {
        drop_connection(oldest);
    }
}

connection *add_connection(connection_list *list, int fd) {
    connection *c = malloc(sizeof *c);
    if (!c) {
        shutdown(fd, SHUT_RDWR);
        return NULL;
    }
    /* Stay below libmicrohttpd's own limit, at which new clients hang, health probes included. */
    if (list->count >= list->limit + SURPLUS_CONNECTIONS / 2) {
        drop_oldest_surplus(list);
    }
    *c = (connection){.fd = fd, .is_surplus = list->count - list->surplus_count >= list->limit};
    LIST_INSERT_HEAD(&list->newest_first, c, link);
    list->count++;
    list->surplus_count += c->is_surplus;
    start_client_timeout(list, c, pz_now_ns());
    return c;
}

void remove_connection(connection_list *list, connection *c) {
    LIST_REMOVE(c, link);
    list->count--;
    list->surplus_count -= c->is_surplus;
    free(c);
}

/* Sockets whose clients wait for a task, gathered so that one poll call checks many. */
typedef struct {
    struct pollfd sockets[POLL_BATCH];
    request_task *tasks[POLL_BATCH];
    size_t count;
} poll_batch;

/* A client that has closed only its sending half looks as if it had left. It still gets the reply.
 */
static void interrupt_abandoned_tasks(poll_batch *batch) {
    bool any_left = batch->count > 0 && poll(batch->sockets, batch->count, 0) > 0;
    for (size_t i = 0; any_left && i < batch->count; i++) {
        if (batch->sockets[i].revents) {
            task_interrupt(batch->tasks[i], CLIENT_LEFT);
        }
    }
    batch->count = 0;
}

void check_connections(connection_list *list, bool is_stopping) {
    int64_t now = pz_now_ns();
    poll_batch batch;
    batch.count = 0;
    for (connection *c = LIST_FIRST(&list->newest_first); c; c = LIST_NEXT(c, link)) {
        if (c->deadline_ns && now > c->deadline_ns) {
            extend_deadline_or_drop(list, c, now);
        }
        if (c->task && is_stopping) {
            task_interrupt(c->task, SERVER_STOPPING);
        }
        if (c->task && now - c->task->request.received_ns > DISCONNECT_CHECK_NS) {
            batch.sockets[batch.count] = (struct pollfd){.fd = c->fd, .events = POLLRDHUP};
            batch.tasks[batch.count++] = c->task;
        }
        if (batch.count == POLL_BATCH || !LIST_NEXT(c, link)) {
            interrupt_abandoned_tasks(&batch);
        }
    }
}
