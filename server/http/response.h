/* Turns an exchange's reply into an HTTP response, with all its headers, and gives it to
 * libmicrohttpd. */
#ifndef HTTP_RESPONSE_H
#define HTTP_RESPONSE_H

#include "http/exchange.h"

/* No response has a status line and headers that take more than this. */
enum { MAX_RESPONSE_HEADER_BYTES = 2 << 10 };

/* Queues the response: whole, or as a stream if the task is still writing it. */
enum MHD_Result send_response(exchange *x);

/* Writes a short reply directly to the socket and shuts that down, for when libmicrohttpd has no
 * memory left to send one. `request_id` may be NULL. */
void send_refusal_and_close(int fd, const api_reply *reply, const char *request_id);

#endif
