/* Finds the operation that a method and a path under /v1/ stand for. The HTTP layer calls it for
 * each request, and the job service for each stored one. HEAD finds the operation of GET. */
#ifndef API_ROUTES_H
#define API_ROUTES_H

#include "api/operation.h"

/* Looks among the puzzles' operations. False if there is no such path, and then `reply` is a 404.
 * If the path exists but not with that method, the route has `methods` and no operation. */
bool api_find_route(const char *method, const char *path, api_route *route, api_reply *reply);

/* The same for a list of the caller's own operations, which ends in NULL. It writes no reply. */
bool api_find_among(const operation *const *operations, const char *method, const char *path,
                    api_route *route);

#endif
