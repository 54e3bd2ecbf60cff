/* Which operation a path under /v1/ stands for, and running it. */
#ifndef API_ROUTES_H
#define API_ROUTES_H

#include "api/puzzle.h"

/* False if there is no such path, and then `reply` says so. If it does not have that method, the
 * route has no operation. */
bool api_find_route(const char *method, const char *path, api_route *route, api_reply *reply);

/* The same for operations that the caller has of its own, which end in NULL. It leaves the reply
 * to api_find_route. */
bool api_find_among(const operation *const *operations, const char *method, const char *path,
                    api_route *route);

/* Checks a request for a job as far as answering it would at the start, and counts its items. On
 * failure `reply` holds the problem. */
bool api_check_job(const api_request *request, pz_budget *budget, api_reply *reply, int64_t *items);

/* Any operation but the batch. The reply's body must have a budget other than `budget`. */
void api_answer(const api_request *request, pz_budget *budget, api_reply *reply);

#endif
