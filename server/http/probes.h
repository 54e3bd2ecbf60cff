/* Answers /healthz, /readyz and /metrics. They cost little, so the event loop answers them itself,
 * however busy the workers are. */
#ifndef HTTP_PROBES_H
#define HTTP_PROBES_H

#include "http/exchange.h"

/* Writes the exchange's reply. False if the path is none of those three. */
bool answer_probe(exchange *x, const char *path);

#endif
