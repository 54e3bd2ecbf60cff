/* Writes the page /metrics: the server's figures in Prometheus's text format. probes.c calls it,
 * and docs/operations.md explains each metric. */
#ifndef HTTP_METRICS_H
#define HTTP_METRICS_H

#include "http/server.h"

#define METRICS_TYPE "text/plain; version=0.0.4; charset=utf-8"

void write_metrics(buffer *out, const server *s);

#endif
