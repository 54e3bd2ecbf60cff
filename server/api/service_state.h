/* Creates, finds and frees the parts of an api_service that requests fill: the result cache, and
 * the state that each puzzle shares between requests. The server and the command line start and
 * stop it, and a puzzle's operations look up their state. */
#ifndef API_SERVICE_STATE_H
#define API_SERVICE_STATE_H

#include "api/puzzle.h"

/* Makes the result cache and each puzzle's shared state. False if there is no memory; call
 * api_service_stop in either case, once no request and no background work is running. */
bool api_service_start(api_service *service);
void api_service_stop(api_service *service);

/* What the puzzle's `create_state` hook made; NULL if it has none or the service is not started. */
void *api_puzzle_state(const api_service *service, const puzzle_descriptor *puzzle);

/* The memory that the puzzles' own caches hold, for the metrics. */
size_t api_puzzle_cache_bytes(const api_service *service);

#endif
