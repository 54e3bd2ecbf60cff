/* Content negotiation: reads the headers in which a client says what it sends and what it would
 * like back. Every header may be NULL, for one that is absent. */
#ifndef HTTP_NEGOTIATION_H
#define HTTP_NEGOTIATION_H

#include "api/request.h"

/* Whether the header's first element is `token` in any letter case, whatever its parameters. */
bool starts_with_token(const char *header, const char *token);

/* The format, among those that the route offers, that an Accept header prefers. It is JSON if the
 * header accepts none of them. */
reply_format format_for(const char *accept, const api_route *route);

/* Whether an Accept header prefers PNG to SVG. */
bool prefers_png(const char *accept);

bool accepts_gzip(const char *accept_encoding);

/* Whether a Prefer header has respond-async. */
bool prefers_async(const char *prefer);

/* Whether a Cache-Control header has no-cache or no-store. */
bool forbids_cached_reply(const char *cache_control);

typedef enum { CODING_NONE, CODING_GZIP, CODING_UNSUPPORTED } content_coding;

/* How a Content-Encoding header says that the request's body is compressed. */
content_coding content_coding_of(const char *content_encoding);

#endif
