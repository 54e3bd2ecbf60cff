/* Resolves a host and tries its addresses in turn, to listen on one or to connect to one. */
#include "app/sockets.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

enum { HEALTH_TIMEOUT_SECONDS = 3 };

/* Binds or connects a new socket. False, with errno set, on failure. */
typedef bool socket_use(int fd, const struct addrinfo *address);

/* Returns a socket on the first of the host's addresses that `use` succeeds with. If there is none
 * it returns -1, and `why` says why. */
static int open_socket(const char *host, int64_t port, socket_use *use, const char **why) {
    char service[16];
    (void)snprintf(service, sizeof service, "%d", (int)port);
    struct addrinfo *addresses = NULL;
    int error =
        getaddrinfo(host, service, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &addresses);
    if (error) {
        *why = gai_strerror(error);
        return -1;
    }
    int fd = -1;
    for (const struct addrinfo *a = addresses; a && fd < 0 && error != EADDRINUSE; a = a->ai_next) {
        fd = socket(a->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
        if (fd < 0 || !use(fd, a)) {
            error = errno;
            *why = error == EADDRINUSE ? "the port is already in use. Stop what is using it, or "
                                         "choose another with --port"
                                       : strerror(error);
            if (fd >= 0) {
                close(fd);
            }
            fd = -1;
        }
    }
    freeaddrinfo(addresses);
    return fd;
}

static bool listen_at(int fd, const struct addrinfo *address) {
    int on = 1;
    return setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
           bind(fd, address->ai_addr, address->ai_addrlen) == 0 && listen(fd, SOMAXCONN) == 0;
}

int open_listener(settings *s) {
    const char *why = "it has no address";
    int fd = open_socket(s->host, s->port, listen_at, &why);
    if (fd < 0) {
        (void)fprintf(stderr, "puzzled: can't listen on %s port %d: %s.\n", s->host, (int)s->port,
                      why);
        return -1;
    }
    /* The port is at the same place in the addresses of both families. */
    struct sockaddr_in6 address = {0};
    if (getsockname(fd, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0) {
        s->port = ntohs(address.sin6_port);
    }
    return fd;
}

static bool connect_to(int fd, const struct addrinfo *address) {
    struct timeval timeout = {.tv_sec = HEALTH_TIMEOUT_SECONDS};
    return setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout) == 0 &&
           setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout) == 0 &&
           connect(fd, address->ai_addr, address->ai_addrlen) == 0;
}

bool check_health(const settings *s) {
    static const char request[] =
        "GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
    static const char healthy[] = "HTTP/1.1 200";
    const char *host = strcmp(s->host, "0.0.0.0") == 0 ? "127.0.0.1"
                       : strcmp(s->host, "::") == 0    ? "::1"
                                                       : s->host;
    const char *why = "it did not answer 200";
    int fd = open_socket(host, s->port, connect_to, &why);
    char status[sizeof healthy] = "";
    if (fd >= 0) {
        if (send(fd, request, strlen(request), MSG_NOSIGNAL) > 0) {
            (void)recv(fd, status, strlen(healthy), MSG_WAITALL);
        }
        close(fd);
    }
    if (strcmp(status, healthy) != 0) {
        (void)fprintf(stderr, "puzzled: no healthy server on %s port %d: %s.\n", host, (int)s->port,
                      why);
        return false;
    }
    return true;
}
