/* Decides what to do with a request from its request line and headers alone, before any of its body
 * is read: find the route, check the API key and the limits, and fill in the api_request. */
#ifndef HTTP_DISPATCH_H
#define HTTP_DISPATCH_H

#include "http/exchange.h"

/* Leaves the exchange either ANSWERED (a refusal, a probe or a page), or RECEIVING with a task that
 * lacks only its body. */
void dispatch_request(exchange *x, const char *method, const char *path);

/* Makes the reply a 413. */
void refuse_large_body(exchange *x);

#endif
