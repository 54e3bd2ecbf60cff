/* Decides which web pages may call the server. Withholding CORS headers only hides a reply, and a
 * browser sends many requests without asking first. So a server without API keys also refuses to
 * act for a page that is not its own and that --cors-origin does not allow. */
#ifndef HTTP_ORIGINS_H
#define HTTP_ORIGINS_H

#include "http/exchange.h"

/* The value for Access-Control-Allow-Origin: "*", the request's origin, or NULL for none. */
const char *allowed_origin(const exchange *x);

/* Whether the request is to get 403. One that no browser sent never is. Outside the API, neither
 * is following a link. */
bool is_from_foreign_page(const exchange *x, bool is_api);

#endif
