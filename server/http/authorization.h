/* Checks the API key of a request under /v1/. dispatch.c calls it once the route is known. */
#ifndef HTTP_AUTHORIZATION_H
#define HTTP_AUTHORIZATION_H

#include "http/exchange.h"

/* True if the request needs no key, or has a valid one; the request then gets that key's client and
 * caps. Otherwise the reply is made a 401. */
bool authorize(exchange *x);

/* Whether the request has a key that is marked `metrics`. */
bool may_see_key_metrics(const exchange *x);

#endif
