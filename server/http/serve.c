/* The event loop, and the steps of a shutdown. The loop's thread only moves bytes between sockets
 * and tasks; all parsing and solving happens in the worker pool.
 *
 * libmicrohttpd's own epoll thread stalls when exactly 128 or 256 sockets are ready. So this loop
 * waits on libmicrohttpd's epoll descriptor, the workers' updates and the signals, and then calls
 * MHD_run, which calls the functions in http_callbacks.c. */
#include "http/serve.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/allocator.h"
#include "http/exchange.h"
#include "http/http_callbacks.h"

/* How often the clients' deadlines are checked while no task is running. */
#define IDLE_CHECK_NS (250 * NS_PER_MS)

/* How long clients get to take their replies when the server stops. */
#define LAST_REPLIES_NS (3000 * NS_PER_MS)

typedef struct {
    server server;
    struct MHD_Daemon *daemon;
    int listener, signal_fd;
    int64_t next_check_ns; /* of the connections */
    int64_t phase_end_ns;  /* INT64_MAX while serving */
} event_loop;

/* Threads inherit the mask, so the signals reach only the returned descriptor. */
static int open_signals(void) {
    sigset_t handled;
    sigemptyset(&handled);
    sigaddset(&handled, SIGTERM);
    sigaddset(&handled, SIGINT);
    sigaddset(&handled, SIGHUP);
    sigprocmask(SIG_BLOCK, &handled, NULL);
    return signalfd(-1, &handled, SFD_NONBLOCK | SFD_CLOEXEC);
}

/* Takes the next step of the shutdown. The step after the last phase drops all connections. */
static void next_phase(event_loop *loop) {
    server *s = &loop->server;
    int64_t duration_ns = LAST_REPLIES_NS;
    switch (s->phase) {
    case SERVING:
        s->phase = DRAINING;
        duration_ns = s->settings->drain_ms * NS_PER_MS;
        jobs_hand_back(s->jobs);
        break;
    case DRAINING:
        s->phase = FINISHING;
        duration_ns = s->settings->grace_ms * NS_PER_MS;
        jobs_end_streams(s->jobs);
        MHD_quiesce_daemon(loop->daemon);
        /* Without this, new clients would hang in the listening socket's backlog. */
        shutdown(loop->listener, SHUT_RDWR);
        break;
    case FINISHING:
        s->phase = CUTTING_OFF;
        break;
    case CUTTING_OFF:
        for (connection *c = LIST_FIRST(&s->connections.newest_first); c; c = LIST_NEXT(c, link)) {
            drop_connection(c);
        }
    }
    loop->phase_end_ns = pz_now_ns() + duration_ns;
    loop->next_check_ns = 0;
}

static void reload_api_keys(server *s) {
    const char *path = s->settings->api_key_file;
    char fault[KEY_FAULT_SIZE];
    if (!path) {
        log_note(s->log, "SIGHUP changes nothing, since there is no --api-key-file");
    } else if (load_api_keys(s->secrets, path, fault)) {
        log_note(s->log, "read %zu API keys from %s", s->secrets->api_keys.count, path);
    } else {
        log_note(s->log, "the old API keys stay in force; can't use %s: %s", path, fault);
    }
}

/* SIGTERM or SIGINT starts the shutdown, and each further one ends a phase early. */
static void take_signal(event_loop *loop) {
    struct signalfd_siginfo signal;
    if (read(loop->signal_fd, &signal, sizeof signal) <= 0) {
        return;
    }
    if (signal.ssi_signo == SIGHUP) {
        reload_api_keys(&loop->server);
    } else {
        log_note(loop->server.log, "stopping on %s",
                 signal.ssi_signo == SIGINT ? "SIGINT" : "SIGTERM");
        next_phase(loop);
    }
}

/* How long the loop may sleep if nothing happens, as poll takes it: -1 is for ever. */
static int timeout_ms(const event_loop *loop) {
    const server *s = &loop->server;
    if (s->turn.has_more_to_do) {
        return 0;
    }
    /* libmicrohttpd takes such a connection to be ready, and would have the loop spin. */
    if (s->turn.has_unsuspended_task) {
        return SUSPEND_AFTER_MS;
    }
    MHD_UNSIGNED_LONG_LONG wanted = 0;
    if (MHD_get_timeout(loop->daemon, &wanted) == MHD_YES && wanted == 0) {
        return 0;
    }
    int64_t until = loop->phase_end_ns;
    if (s->connections.count > 0 && loop->next_check_ns < until) {
        until = loop->next_check_ns;
    }
    if (until == INT64_MAX) {
        return -1;
    }
    int64_t left = until - pz_now_ns();
    return left > 0 ? (int)(left / NS_PER_MS) + 1 : 0;
}

static void run_timers(event_loop *loop) {
    server *s = &loop->server;
    int64_t now = pz_now_ns();
    if (now >= loop->phase_end_ns) {
        next_phase(loop);
    }
    if (now >= loop->next_check_ns) {
        check_connections(&s->connections, s->phase == CUTTING_OFF);
        loop->next_check_ns = now + IDLE_CHECK_NS;
    }
    if (s->task_count > 0 && loop->next_check_ns > now + DISCONNECT_CHECK_NS) {
        loop->next_check_ns = now + DISCONNECT_CHECK_NS;
    }
}

/* libmicrohttpd aborts if it is stopped with a suspended connection, so the loop ends only when
 * every exchange has ended. */
static void run(event_loop *loop) {
    enum { SOCKETS, UPDATES, SIGNALS, SOURCE_COUNT };
    server *s = &loop->server;
    int epoll_fd = MHD_get_daemon_info(loop->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    struct pollfd sources[SOURCE_COUNT] = {[SOCKETS] = {epoll_fd, POLLIN, 0},
                                           [UPDATES] = {s->updates.event_fd, POLLIN, 0},
                                           [SIGNALS] = {loop->signal_fd, POLLIN, 0}};
    while (s->phase < FINISHING || s->exchange_count > 0) {
        int timeout = timeout_ms(loop);
        loop_sleep how = s->turn.has_unsuspended_task ? NAPPING : ASLEEP;
        (void)poll(sources, SOURCE_COUNT,
                   timeout != 0 && may_sleep(&s->updates, how) ? timeout : 0);
        s->turn = (loop_turn){.started_ns = pz_now_ns()};
        if (sources[UPDATES].revents) {
            eventfd_read(s->updates.event_fd, &(eventfd_t){0});
        }
        take_updates(&s->updates, on_task_update);
        MHD_run(loop->daemon);
        if (s->turn.has_more_to_do) { /* mostly to send the responses that were just queued */
            s->turn.has_more_to_do = false;
            MHD_run(loop->daemon);
        }
        if (s->turn.has_queued_tasks) {
            pool_wake(s->pool);
        }
        if (sources[SIGNALS].revents) {
            take_signal(loop);
        }
        run_timers(loop);
        allocator_follow(s->memory);
    }
}

static void announce(logger *log, const settings *set) {
    bool is_ipv6 = strchr(set->host, ':') != NULL;
    log_note(log,
             "puzzled " PZ_VERSION " is listening on http://%s%s%s:%d, with %d workers and %d MiB",
             is_ipv6 ? "[" : "", set->host, is_ipv6 ? "]" : "", (int)set->port, (int)set->workers,
             (int)set->memory_mb);
}

static bool start(event_loop *loop, const settings *set, secrets *from_files) {
    if (!open_server(&loop->server, set, from_files) || loop->signal_fd < 0) {
        return false;
    }
    loop->daemon = start_http_daemon(&loop->server, loop->listener);
    if (!loop->daemon) {
        return false;
    }
    announce(loop->server.log, set);
    return start_jobs(&loop->server);
}

bool serve(const settings *set, secrets *from_files, int listener) {
    event_loop loop = {
        .listener = listener, .signal_fd = open_signals(), .phase_end_ns = INT64_MAX};
    bool has_started = start(&loop, set, from_files);
    if (has_started) {
        run(&loop);
    } else {
        perror("puzzled: can't start");
    }
    if (loop.daemon) {
        MHD_stop_daemon(loop.daemon);
    }
    close_server(&loop.server);
    return has_started;
}
