/* Which operation a path under /v1/ stands for, and running it. */
#ifndef API_ROUTES_H
#define API_ROUTES_H

#include "api/puzzle.h"

/* False if there is no such path, and then `reply` says so. If it does not have that method, the
 * route has no operation. */
bool api_find_route(const char *method, const char *path, api_route *route, api_reply *reply);

/* Any operation but the batch. The reply's body must have a budget other than `budget`. */
void api_answer(const api_request *request, pz_budget *budget, api_reply *reply);

#endif
