/* Collects the request headers that the server acts on, in one pass over libmicrohttpd's list.
 * exchange.c calls it once for each request. */
#ifndef HTTP_REQUEST_HEADERS_H
#define HTTP_REQUEST_HEADERS_H

#include <microhttpd.h>

#include "puzzled/budget.h"

/* Each string is NULL if its header is absent, and is valid only while the connection serves this
 * request. Repeated lines are joined with commas where the header is a list (RFC 9110, 5.3);
 * otherwise the first counts. */
typedef struct {
    const char *accept, *accept_encoding, *authorization, *cache_control, *content_encoding;
    const char *content_length, *content_type, *cookie, *expect, *idempotency_key, *last_event_id;
    const char *origin, *prefer, *request_id, *transfer_encoding;
    const char *fetch_mode, *fetch_site, *forwarded_host, *host, *referer;

    bool has_ambiguous_length; /* the body's length is given in two ways, or in an unknown one */
    bool is_incomplete;        /* the budget refused memory for joining lines */
    size_t memory_taken;       /* of the connection's buffer, by the request line and the headers */
} request_headers;

request_headers read_request_headers(struct MHD_Connection *connection, pz_budget *budget);

#endif
