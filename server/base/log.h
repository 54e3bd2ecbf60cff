/* The server's log on standard error, as JSON lines or as text. Any thread may write to it. A
 * thread of its own does the writing, so a reader that stalls can't stall the server: lines that
 * don't fit in the backlog are dropped, and the next line says how many. */
#ifndef BASE_LOG_H
#define BASE_LOG_H

#include "base/buffer.h"

typedef struct logger logger;

/* Starts the log. `style` is "json", "text" or "off". NULL if memory or a thread is refused. */
logger *log_open(const char *style);

/* Writes the lines that are left, waiting a second at most, and frees the log. */
void log_close(logger *l);

/* Logs a sentence for the operator. In JSON it is the line's `message`. */
void log_note(logger *l, const char *format, ...) PRINTF_LIKE(2);

/* A named value in a line of the log. Make one with log_text or log_number. */
typedef struct {
    const char *name;
    bool is_number;
    const char *text; /* may be a user's text; NULL leaves the field out */
    int64_t number;
} log_field;

static inline log_field log_text(const char *name, const char *text) {
    return (log_field){.name = name, .text = text};
}

static inline log_field log_number(const char *name, int64_t number) {
    return (log_field){.name = name, .is_number = true, .number = number};
}

/* Logs a message with fields after it: members in JSON, and name=value in text. */
void log_event(logger *l, const char *message, const log_field *fields, size_t count);

/* What the log says about one HTTP request. */
typedef struct {
    const char *id, *method, *path;
    const char *outcome;  /* a solve's status or a problem's code; may be NULL */
    const char *key_name; /* the name of the API key; NULL if none was used */
    int status;           /* 0 if the client left before there was a reply */
    int64_t duration_ns;
    int64_t cpu_ns; /* the workers' CPU time; logged only with a key's name */
    uint64_t bytes_in, bytes_out;
} request_record;

/* Logs a request that has ended. */
void log_request(logger *l, const request_record *r);

#endif
