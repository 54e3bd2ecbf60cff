/* The first step of every request: its bytes become a call with a text or a parsed JSON
 * document. */
#ifndef API_REQUEST_BODY_H
#define API_REQUEST_BODY_H

#include "api/call.h"

/* Sets up `c` for the request, and reads the body under `budget`. `c` is valid even on failure. */
bool call_open(call *c, const api_request *request, pz_budget *budget);

/* Makes a JSON array the call's body in place of its text, and its elements the items of a batch.
 */
bool read_json_items(call *c, pz_text array);

#endif
