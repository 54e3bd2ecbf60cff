/* Keeps track of the connections. libmicrohttpd's own timeout would let a client that sends a byte
 * now and then stay for ever, and it does not notice when a suspended one leaves. */
#include <linux/tcp.h>
#include <netinet/in.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "http/exchange.h"

/* The least speed that a client is held to, once its timeout is used up. */
#define NS_PER_BYTE (1000 * NS_PER_MS / (32 << 10))

enum { POLL_BATCH = 256 };

void drop_client(client *c) {
    shutdown(c->fd, SHUT_RDWR);
    c->deadline_ns = 0;
}

void expect_from_client(const server *s, client *c) {
    c->deadline_ns = pz_now_ns() + s->settings->client_timeout_ms * NS_PER_MS;
}

/* Only the kernel knows how much of a reply the client has taken. Time can't be saved up, or a
 * client that was once fast could stall for long, and hold its share of the memory pool. */
static void extend_or_drop(const server *s, client *c, int64_t now) {
    struct tcp_info info = {0};
    getsockopt(c->fd, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    uint64_t moved = info.tcpi_bytes_received + info.tcpi_bytes_acked;
    int64_t earned = (int64_t)(moved - c->bytes_credited) * NS_PER_BYTE;
    int64_t most = s->settings->client_timeout_ms * NS_PER_MS;
    c->bytes_credited = moved;
    c->deadline_ns += earned < most ? earned : most;
    if (now > c->deadline_ns) {
        drop_client(c);
    }
}

/* The newest come first in the list. */
static void drop_oldest_surplus(server *s) {
    client *oldest = NULL;
    for (client *c = s->clients; c; c = c->next) {
        oldest = c->is_surplus && c->deadline_ns ? c : oldest;
    }
    if (oldest) {
        drop_client(oldest);
    }
}

static client *add_client(server *s, struct MHD_Connection *connection) {
    int fd = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    client *c = malloc(sizeof *c);
    if (!c) {
        shutdown(fd, SHUT_RDWR);
        return NULL;
    }
    /* At libmicrohttpd's own limit new clients would hang, the health probes too. */
    if (s->client_count >= s->client_limit + SURPLUS_CLIENTS / 2) {
        drop_oldest_surplus(s);
    }
    *c = (client){.next = s->clients,
                  .fd = fd,
                  .is_surplus = s->client_count - s->surplus_count >= s->client_limit};
    if (c->next) {
        c->next->previous = c;
    }
    s->client_count++;
    s->surplus_count += c->is_surplus;
    expect_from_client(s, c);
    return s->clients = c;
}

static void remove_client(server *s, client *c) {
    *(c->previous ? &c->previous->next : &s->clients) = c->next;
    if (c->next) {
        c->next->previous = c->previous;
    }
    s->client_count--;
    s->surplus_count -= c->is_surplus;
    free(c);
}

void on_connection(void *self, struct MHD_Connection *connection, void **context,
                   enum MHD_ConnectionNotificationCode event) {
    server *s = self;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        *context = add_client(s, connection);
    } else if (*context) {
        remove_client(s, *context);
        s->must_run_again = true;
    }
}

typedef struct {
    struct pollfd fds[POLL_BATCH];
    exchange *exchanges[POLL_BATCH];
    size_t count;
} waiting_clients;

/* A client that has only closed its sending half looks the same, and still gets the reply. */
static void interrupt_those_who_left(waiting_clients *waiting) {
    bool any = waiting->count > 0 && poll(waiting->fds, waiting->count, 0) > 0;
    for (size_t i = 0; any && i < waiting->count; i++) {
        if (waiting->fds[i].revents) {
            task_interrupt(&waiting->exchanges[i]->task, CLIENT_LEFT);
        }
    }
    waiting->count = 0;
}

void watch_clients(server *s) {
    int64_t now = pz_now_ns();
    waiting_clients waiting;
    waiting.count = 0;
    for (client *c = s->clients; c; c = c->next) {
        exchange *x = c->exchange;
        if (c->deadline_ns && now > c->deadline_ns) {
            extend_or_drop(s, c, now);
        }
        if (x && x->working && s->phase == CUTTING_OFF) {
            task_interrupt(&x->task, SERVER_STOPPING);
        }
        if (x && x->working && now - x->task.request.received_ns > WATCH_INTERVAL_NS) {
            waiting.fds[waiting.count] = (struct pollfd){.fd = c->fd, .events = POLLRDHUP};
            waiting.exchanges[waiting.count++] = x;
        }
        if (waiting.count == POLL_BATCH || !c->next) {
            interrupt_those_who_left(&waiting);
        }
    }
}
