/* Formats log lines and hands them to the writer thread through two buffers: callers append to one
 * while the writer writes the other to standard error. */
#include "base/log.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/threads.h"
#include "puzzled/text.h"

enum { BACKLOG_BYTES = 1 << 20, GATHERING_NS = 10000000, CLOSING_SECONDS = 1 };

struct logger {
    bool is_off, as_json;

    pthread_mutex_t line_lock; /* held from the beginning of a line to its end */
    buffer line;
    time_t stamp_second;
    char stamp[sizeof "2000-01-01T00:00:00"];
    uint64_t dropped; /* lines since the last one that fitted in the backlog */

    pthread_t thread;
    pthread_mutex_t lock; /* guards what follows */
    pthread_cond_t wake;
    bool closing;
    size_t backlog_size;
    char *backlog; /* the one of `halves` that callers append to */
    char *halves[2];
};

static void write_all(const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t written = write(STDERR_FILENO, bytes, size);
        if (written < 0 && errno == EAGAIN) {
            (void)poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, -1);
        } else if (written < 0 && errno != EINTR) {
            return;
        } else if (written > 0) {
            bytes += written;
            size -= (size_t)written;
        }
    }
}

/* The writer thread. */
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

/* If the writer thread is stuck, the memory is not freed: the process is about to end anyway. */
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

/* Locks the line buffer and writes the time into it. end_line must follow. */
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

/* Moves the line to the backlog, or drops it if it does not fit, and unlocks the line buffer. */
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

/* A user's text in the text style can't split a field, start a line or send codes to a terminal. */
static void put_word(buffer *line, const char *text) {
    put_percent_encoded(line, pz_text_of(text), " ");
}

static void put_field(logger *l, log_field field) {
    buffer *line = &l->line;
    if (!field.is_number && !field.text) {
        return;
    }
    put(line, l->as_json ? ",\"" : " ");
    put(line, field.name);
    put(line, l->as_json ? "\":" : "=");
    if (field.is_number) {
        put_int(line, field.number);
    } else if (l->as_json) {
        put_json_string(line, pz_text_of(field.text));
    } else {
        put_word(line, field.text);
    }
}

void log_event(logger *l, const char *message, const log_field *fields, size_t count) {
    if (l->is_off) {
        return;
    }
    buffer *line = begin_line(l);
    if (l->as_json) {
        put_field(l, log_text("message", message));
    } else {
        put(line, message);
    }
    for (size_t i = 0; i < count; i++) {
        put_field(l, fields[i]);
    }
    end_line(l);
}

void log_note(logger *l, const char *format, ...) {
    char note[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    log_event(l, note, NULL, 0);
}

static void put_milliseconds(buffer *line, int64_t ns) {
    put_fixed(line, ns / 1000, 3);
}

/* Every request comes through here, so the keys are literals, whose lengths the compiler knows. */
static void put_request_as_json(buffer *line, const request_record *r) {
    put(line, ",\"id\":");
    put_json_string(line, pz_text_of(r->id));
    put(line, ",\"method\":");
    put_json_string(line, pz_text_of(r->method));
    put(line, ",\"path\":");
    put_json_string(line, pz_text_of(r->path));
    put(line, ",\"status\":");
    put_int(line, r->status);
    if (r->outcome) {
        put(line, ",\"outcome\":");
        put_json_string(line, pz_text_of(r->outcome));
    }
    put(line, ",\"ms\":");
    put_milliseconds(line, r->duration_ns);
    put(line, ",\"bytes_in\":");
    put_int(line, (int64_t)r->bytes_in);
    put(line, ",\"bytes_out\":");
    put_int(line, (int64_t)r->bytes_out);
}

static void put_request_as_text(buffer *line, const request_record *r) {
    put_word(line, r->method);
    put_char(line, ' ');
    put_word(line, r->path);
    put_format(line, " %d %s ", r->status, r->outcome ? r->outcome : "-");
    put_milliseconds(line, r->duration_ns);
    put(line, " ms ");
    put_word(line, r->id);
}

void log_request(logger *l, const request_record *r) {
    if (l->is_off) {
        return;
    }
    buffer *line = begin_line(l);
    if (l->as_json) {
        put_request_as_json(line, r);
    } else {
        put_request_as_text(line, r);
    }
    if (r->key_name) {
        put_field(l, log_text("key", r->key_name));
        put(line, l->as_json ? ",\"cpu_ms\":" : " cpu_ms=");
        put_milliseconds(line, r->cpu_ns);
    }
    end_line(l);
}
