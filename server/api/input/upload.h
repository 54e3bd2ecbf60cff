/* Unwraps a request's body as people upload it: compressed with gzip, inside a multipart form, or
 * both. The scheduler calls it on a worker before anything else reads the body, so direct requests
 * and the command line see the plain body, and a job stores the plain body. */
#ifndef API_UPLOAD_H
#define API_UPLOAD_H

#include "api/call.h"

/* Replaces `body`, and the request's view of it, by what is inside. A form's other fields are added
 * to the request's query options, as is a file that is a companion of the board; but `async` sets
 * its role. The limit on a body's size applies to the result. Returns NULL on success, and
 * otherwise a problem that belongs to `budget`, under which the work is done. */
const problem *unwrap_upload(api_request *request, buffer *body, pz_budget *budget);

#endif
