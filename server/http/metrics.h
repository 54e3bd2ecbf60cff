/* Counts requests, and writes the server's figures in Prometheus's text format. */
#ifndef HTTP_METRICS_H
#define HTTP_METRICS_H

#include "http/exchange.h"

#define METRICS_TYPE "text/plain; version=0.0.4; charset=utf-8"

/* NULL if there is no memory. Release it with free. */
metrics *metrics_new(void);

void count_request(metrics *m, const exchange *x, int64_t duration_ns);
void write_metrics(buffer *out, const server *s);

#endif
