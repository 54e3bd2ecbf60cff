/* Counts finished requests for /metrics: by route, status and outcome, by duration, and by the name
 * of their API key. No label is ever a client's text, so the number of series is bounded. Only the
 * event loop's thread uses this module, except for count_key_cpu. */
#ifndef HTTP_REQUEST_COUNTS_H
#define HTTP_REQUEST_COUNTS_H

#include "base/log.h"

typedef struct request_counts request_counts;

/* A route's path in parts: "/v1/", the puzzle and the operation. All are static strings. */
typedef struct {
    const char *prefix;
    const char *puzzle; /* NULL if the route belongs to none */
    const char *name;
} route_label;

/* NULL if there is no memory. */
request_counts *request_counts_new(void);
void request_counts_free(request_counts *counts);

/* Counts a request. Its outcome must be a static string. */
void count_request(request_counts *counts, route_label route, const request_record *request);

/* Adds CPU time that belongs to no request, that of a job, to a key's name. Any thread may call it.
 */
void count_key_cpu(request_counts *counts, const char *key_name, int64_t cpu_ns);

/* These write in Prometheus's text format: the counts by route, and those that name the clients. */
void write_request_counts(buffer *out, const request_counts *counts);
void write_key_counts(buffer *out, request_counts *counts);

/* Writes the HELP and TYPE lines of a metric. */
void describe_metric(buffer *out, const char *name, const char *type, const char *help);

#endif
