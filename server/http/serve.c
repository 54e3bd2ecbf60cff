/* The event loop. It only moves bytes. libmicrohttpd's own epoll thread stalls when exactly 128 or
 * 256 sockets are ready, so the loop is here, round its epoll descriptor. */
#include "http/serve.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/allocator.h"
#include "http/metrics.h"
#include "scheduler/extra_threads.h"

/* Descriptors that are kept for other things than connections. */
enum { SPARE_FILES = 32 };

#define IDLE_WATCH_INTERVAL_NS (250 * NS_PER_MS)

/* How long clients get to take their replies when the server stops. */
#define LAST_REPLIES_NS (3000 * NS_PER_MS)

typedef struct {
    server server;
    int listener, signal_fd;
    int64_t next_watch_ns;
    int64_t phase_end_ns; /* INT64_MAX while serving */
} event_loop;

static size_t allow_connections(int64_t wanted) {
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    rlim_t needed = (rlim_t)wanted + SURPLUS_CLIENTS + SPARE_FILES;
    if (files.rlim_cur < needed) {
        files.rlim_cur = needed < files.rlim_max ? needed : files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
    rlim_t missing = needed > files.rlim_cur ? needed - files.rlim_cur : 0;
    return missing < (rlim_t)wanted ? (size_t)((rlim_t)wanted - missing) : 1;
}

/* Threads inherit the mask, so the signals reach only the loop. */
static int open_signals(void) {
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGINT);
    sigprocmask(SIG_BLOCK, &stops, NULL);
    return signalfd(-1, &stops, SFD_NONBLOCK | SFD_CLOEXEC);
}

static size_t bytes_in(int64_t mebibytes) {
    return (uint64_t)mebibytes < SIZE_MAX >> 20 ? (size_t)mebibytes << 20 : SIZE_MAX;
}

static bool start_jobs(server *s) {
    const settings *set = s->settings;
    jobs_setup setup = {.store = {.address = set->store,
                                  .password = s->secrets->store_password,
                                  .lease_ms = set->lease_ms,
                                  .ttl_ms = set->job_ttl_s * 1000,
                                  .max_jobs = set->max_jobs,
                                  .max_job_bytes = set->max_jobs_mb << 20,
                                  .max_map_bytes = set->stored_maps_mb << 20},
                        .workers = (size_t)set->workers,
                        .memory_bytes = bytes_in(set->memory_mb),
                        .pool = s->pool,
                        .memory = s->memory,
                        .log = s->log};
    return (s->jobs = jobs_start(&setup, &s->service)) != NULL;
}

static bool open_server(server *s, const settings *set, const secrets *hidden, int listener) {
    api_init();
    *s = (server){.settings = set,
                  .secrets = hidden,
                  .service = {.levels_dir = set->levels_dir,
                              .default_threads = (int)set->threads,
                              .map_cache_bytes = bytes_in(set->map_cache_mb),
                              .result_cache_bytes = bytes_in(set->result_cache_mb),
                              .max_time_ms = set->max_time_ms,
                              .max_job_time_ms = set->max_job_time_ms,
                              .max_body_bytes = (size_t)set->max_body_mb << 20},
                  .pool = pool_new((size_t)set->workers, (size_t)set->queue),
                  .memory = pz_memory_pool_new(bytes_in(set->memory_mb)),
                  .metrics = metrics_new(),
                  .packed_files = {.budget = pz_budget_new()},
                  .log = log_open(set->log),
                  .client_limit = allow_connections(set->max_connections),
                  .news_fd = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC),
                  .news_lock = PTHREAD_MUTEX_INITIALIZER};
    s->service.memory = s->memory;
    s->service.background = background_runner_on(s->pool);
    if (getrandom(&s->next_id, sizeof s->next_id, GRND_NONBLOCK) < 0) {
        s->next_id = (uint64_t)pz_now_ns();
    }
    /* clang-format off */
    s->daemon = MHD_start_daemon(MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, s,
                                 MHD_OPTION_LISTEN_SOCKET, listener,
                                 MHD_OPTION_CONNECTION_LIMIT, (unsigned)(s->client_limit + SURPLUS_CLIENTS),
                                 MHD_OPTION_NOTIFY_CONNECTION, on_connection, s,
                                 MHD_OPTION_NOTIFY_COMPLETED, on_request_over, s,
                                 MHD_OPTION_UNESCAPE_CALLBACK, unescape_keeping_nul, NULL,
                                 MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1,
                                 MHD_OPTION_END);
    /* clang-format on */
    return s->pool && s->memory && api_service_start(&s->service) && s->log && s->metrics &&
           s->packed_files.budget && s->news_fd >= 0 && s->daemon;
}

static void close_server(server *s) {
    if (s->daemon) {
        MHD_stop_daemon(s->daemon);
    }
    jobs_free(s->jobs);
    pool_free(s->pool);
    pz_budget_free(s->packed_files.budget);
    free(s->metrics);
    api_service_stop(&s->service);
    pz_memory_pool_free(s->memory);
    if (s->log) {
        log_close(s->log);
    }
}

static void next_phase(event_loop *loop) {
    server *s = &loop->server;
    const int64_t durations[] = {[DRAINING] = s->settings->drain_ms * NS_PER_MS,
                                 [FINISHING] = s->settings->grace_ms * NS_PER_MS,
                                 [CUTTING_OFF] = LAST_REPLIES_NS};
    if (s->phase == CUTTING_OFF) {
        for (client *c = s->clients; c; c = c->next) {
            drop_client(c);
        }
    } else if (++s->phase == DRAINING) {
        jobs_hand_back(s->jobs);
    } else if (s->phase == FINISHING) {
        jobs_end_streams(s->jobs);
        /* Or new clients would hang in the backlog. */
        MHD_quiesce_daemon(s->daemon);
        shutdown(loop->listener, SHUT_RDWR);
    }
    loop->phase_end_ns = pz_now_ns() + durations[s->phase];
    loop->next_watch_ns = 0;
}

/* Each further signal cuts a phase short. */
static void take_signal(event_loop *loop) {
    struct signalfd_siginfo signal;
    if (read(loop->signal_fd, &signal, sizeof signal) > 0) {
        log_note(loop->server.log, "stopping on %s",
                 signal.ssi_signo == SIGINT ? "SIGINT" : "SIGTERM");
        next_phase(loop);
    }
}

static int timeout_ms(event_loop *loop) {
    server *s = &loop->server;
    MHD_UNSIGNED_LONG_LONG own = 0;
    if (s->must_run_again || (MHD_get_timeout(s->daemon, &own) == MHD_YES && own == 0)) {
        return 0;
    }
    int64_t until = s->clients && loop->next_watch_ns < loop->phase_end_ns ? loop->next_watch_ns
                                                                           : loop->phase_end_ns;
    int64_t left = until - pz_now_ns();
    return until == INT64_MAX ? -1 : left > 0 ? (int)(left / NS_PER_MS) + 1 : 0;
}

static void keep_time(event_loop *loop) {
    server *s = &loop->server;
    int64_t now = pz_now_ns();
    if (now >= loop->phase_end_ns) {
        next_phase(loop);
    }
    if (now >= loop->next_watch_ns) {
        watch_clients(s);
        loop->next_watch_ns = now + IDLE_WATCH_INTERVAL_NS;
    }
    if (s->working_count > 0 && loop->next_watch_ns > now + WATCH_INTERVAL_NS) {
        loop->next_watch_ns = now + WATCH_INTERVAL_NS;
    }
}

/* Stopping with a suspended connection would abort, so it ends only when every exchange has. */
static void run(event_loop *loop) {
    enum { SOCKETS, NEWS, SIGNALS, SOURCES };
    server *s = &loop->server;
    struct pollfd sources[SOURCES] = {
        [SOCKETS] = {MHD_get_daemon_info(s->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd, POLLIN, 0},
        [NEWS] = {s->news_fd, POLLIN, 0},
        [SIGNALS] = {loop->signal_fd, POLLIN, 0}};
    while (s->phase < FINISHING || s->exchange_count > 0) {
        (void)poll(sources, SOURCES, timeout_ms(loop));
        if (sources[NEWS].revents) {
            eventfd_read(s->news_fd, &(eventfd_t){0});
            deliver_news(s);
        }
        s->must_run_again = false;
        MHD_run(s->daemon);
        if (s->has_new_work) {
            s->has_new_work = false;
            pool_wake(s->pool);
        }
        if (sources[SIGNALS].revents) {
            take_signal(loop);
        }
        keep_time(loop);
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

bool serve(const settings *set, const secrets *hidden, int listener) {
    event_loop loop = {
        .listener = listener, .signal_fd = open_signals(), .phase_end_ns = INT64_MAX};
    bool opened = open_server(&loop.server, set, hidden, listener) && loop.signal_fd >= 0;
    if (opened) {
        announce(loop.server.log, set);
    }
    if ((opened = opened && start_jobs(&loop.server))) {
        run(&loop);
    } else {
        perror("puzzled: can't start");
    }
    close_server(&loop.server);
    return opened;
}
