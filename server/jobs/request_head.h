/* The stored form of all of a job's request but its body. It is words that each end in NUL: the
 * path, the body's type, and then the name and the value of each option in the query string. */
#ifndef JOBS_REQUEST_HEAD_H
#define JOBS_REQUEST_HEAD_H

#include "api/request.h"

void write_order_head(buffer *out, const api_request *request);

/* The request then points into `head`. On failure `failure` holds the problem. */
bool read_order_head(pz_budget *budget, pz_text head, api_request *request, api_reply *failure);

#endif
