/* Takes a request that is written as text through the API and the pool, as the server would.
 *
 * Its first line is "METHOD PATH[?QUERY] [WORD...]", and the rest is the body. The words `json` and
 * `form` stand for a Content-Type, and `text` and `ndjson` for what is accepted. */
#ifndef FUZZ_EXCHANGE_H
#define FUZZ_EXCHANGE_H

#include <jansson.h>

#include "api/request.h"

typedef struct {
    int status; /* 0 if the path does not have the method, or is no part of the API */
    const char *content_type;
    pz_text body;
} test_reply;

/* The reply is kept in `budget`. */
test_reply send_request(pz_budget *budget, const api_service *service, pz_memory_pool *memory,
                        pz_text request);

/* jansson's own reading of a text, kept in `budget`. NULL if it is not JSON. */
const json_t *parse_plainly(pz_budget *budget, pz_text text);

#endif
