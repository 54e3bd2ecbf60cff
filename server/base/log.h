/* The log, on standard error. A thread of its own does the writing, so a reader that stalls can't
 * stall the server: lines that don't fit are dropped, and counted. */
#ifndef BASE_LOG_H
#define BASE_LOG_H

#include "base/buffer.h"

typedef struct logger logger;

/* `style` is "json", "text" or "off". NULL if it can't be started. */
logger *log_open(const char *style);
void log_close(logger *l);

void log_note(logger *l, const char *format, ...) PRINTF_LIKE(2);

typedef struct {
    const char *id, *method, *path, *outcome;
    int status; /* 0 if the client left before there was a reply */
    int64_t duration_ns;
    uint64_t bytes_in, bytes_out;
} request_record;

void log_request(logger *l, const request_record *r);

#endif
