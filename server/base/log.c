#include "base/log.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "base/threads.h"
#include "json/writer.h"

enum { BACKLOG_BYTES = 1 << 20, GATHERING_NS = 10000000, CLOSING_SECONDS = 1 };

struct logger {
    bool is_off, as_json;

    pthread_mutex_t line_lock; /* held from the beginning of a line to its end */
    buffer line;
    time_t stamp_second;
    char stamp[sizeof "2000-01-01T00:00:00"];
    uint64_t dropped;

    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    bool closing;
    size_t backlog_size;
    char *backlog; /* one of the halves; the writer has the other */
    char *halves[2];
};

static void write_all(const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t written = write(STDERR_FILENO, bytes, size);
        if (written < 0 && errno == EAGAIN) {
            (void)poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, -1);
        } else if (written < 0 && errno != EINTR) {
            return;
        }
        bytes += written > 0 ? written : 0;
        size -= written > 0 ? (size_t)written : 0;
    }
}

static void *write_backlogs(void *self) {
    logger *l = self;
    for (bool closing = false; !closing;) {
        pthread_mutex_lock(&l->lock);
        while (l->backlog_size == 0 && !l->closing) {
            pthread_cond_wait(&l->wake, &l->lock);
        }
        const char *bytes = l->backlog;
        size_t size = l->backlog_size;
        l->backlog = l->halves[l->backlog == l->halves[0]];
        l->backlog_size = 0;
        closing = l->closing;
        pthread_mutex_unlock(&l->lock);
        write_all(bytes, size);
        /* Lets lines gather, so that a busy server makes few writes and no wake-ups. */
        sleep_ns(closing ? 0 : GATHERING_NS);
    }
    return NULL;
}

logger *log_open(const char *style) {
    pz_budget *budget = pz_budget_new();
    logger *l =
        budget ? pz_budget_resize(budget, NULL, sizeof *l + 2 * (size_t)BACKLOG_BYTES) : NULL;
    if (l) {
        char *halves = (char *)(l + 1);
        *l = (logger){.is_off = strcmp(style, "off") == 0,
                      .as_json = strcmp(style, "json") == 0,
                      .line_lock = PTHREAD_MUTEX_INITIALIZER,
                      .line = {.budget = budget},
                      .lock = PTHREAD_MUTEX_INITIALIZER,
                      .wake = PTHREAD_COND_INITIALIZER,
                      .backlog = halves,
                      .halves = {halves, halves + BACKLOG_BYTES}};
    }
    if (!l || !start_thread(&l->thread, write_backlogs, l)) {
        pz_budget_free(budget);
        return NULL;
    }
    return l;
}

/* A writer that is stuck keeps its memory: the process is about to end. */
void log_close(logger *l) {
    pthread_mutex_lock(&l->lock);
    l->closing = true;
    pthread_cond_signal(&l->wake);
    pthread_mutex_unlock(&l->lock);
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += CLOSING_SECONDS;
    if (pthread_timedjoin_np(l->thread, NULL, &deadline) == 0) {
        pz_budget_free(l->line.budget);
    }
}

static buffer *begin_line(logger *l) {
    pthread_mutex_lock(&l->line_lock);
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (now.tv_sec != l->stamp_second) {
        struct tm parts;
        (void)strftime(l->stamp, sizeof l->stamp, "%Y-%m-%dT%H:%M:%S",
                       gmtime_r(&now.tv_sec, &parts));
        l->stamp_second = now.tv_sec;
    }
    long ms = now.tv_nsec / 1000000;
    l->line.size = 0;
    l->line.failed = false;
    put(&l->line, l->as_json ? "{\"time\":\"" : "");
    put(&l->line, l->stamp);
    put_bytes(&l->line,
              (char[]){'.', (char)('0' + ms / 100), (char)('0' + ms / 10 % 10),
                       (char)('0' + ms % 10), 'Z'},
              5);
    put_char(&l->line, l->as_json ? '"' : ' ');
    return &l->line;
}

static void end_line(logger *l) {
    if (l->dropped > 0) {
        put_format(&l->line, l->as_json ? ",\"dropped_lines\":%llu" : " (%llu lines were dropped)",
                   (unsigned long long)l->dropped);
    }
    put(&l->line, l->as_json ? "}\n" : "\n");
    pthread_mutex_lock(&l->lock);
    bool fits = !l->line.failed && l->line.size <= BACKLOG_BYTES - l->backlog_size;
    if (fits) {
        memcpy(l->backlog + l->backlog_size, l->line.bytes, l->line.size);
        l->backlog_size += l->line.size;
        pthread_cond_signal(&l->wake);
    }
    pthread_mutex_unlock(&l->lock);
    l->dropped = fits ? 0 : l->dropped + 1;
    pthread_mutex_unlock(&l->line_lock);
}

/* Users' text can't start a line of its own, or send codes to a terminal. */
static void put_printable(buffer *line, const char *text) {
    for (; *text; text++) {
        if (*text > ' ' && *text < 0x7F) {
            put_char(line, *text);
        } else {
            put_format(line, "%%%02X", (unsigned char)*text);
        }
    }
}

void log_note(logger *l, const char *format, ...) {
    if (l->is_off) {
        return;
    }
    char note[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    buffer *line = begin_line(l);
    l->as_json ? json_add_string(line, "message", note) : put(line, note);
    end_line(l);
}

static void write_as_json(buffer *line, const request_record *r) {
    json_add_string(line, "id", r->id);
    json_add_string(line, "method", r->method);
    json_add_string(line, "path", r->path);
    json_add_int(line, "status", r->status);
    if (r->outcome) {
        json_add_string(line, "outcome", r->outcome);
    }
    json_add_fixed(line, "ms", r->duration_ns / 1000, 3);
    json_add_int(line, "bytes_in", (int64_t)r->bytes_in);
    json_add_int(line, "bytes_out", (int64_t)r->bytes_out);
}

static void write_as_text(buffer *line, const request_record *r) {
    put_printable(line, r->method);
    put_char(line, ' ');
    put_printable(line, r->path);
    put_format(line, " %d %s %.3f ms ", r->status, r->outcome ? r->outcome : "-",
               (double)r->duration_ns / 1e6);
    put_printable(line, r->id);
}

void log_request(logger *l, const request_record *r) {
    if (!l->is_off) {
        (l->as_json ? write_as_json : write_as_text)(begin_line(l), r);
        end_line(l);
    }
}
