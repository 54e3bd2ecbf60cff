/* Connects libmicrohttpd to the server: the functions that it calls for each connection, each
 * request and each piece of a body. serve.c starts the daemon, and runs it from the event loop. */
#ifndef HTTP_HTTP_CALLBACKS_H
#define HTTP_HTTP_CALLBACKS_H

#include <microhttpd.h>

#include "http/server.h"

/* Starts libmicrohttpd on the listening socket, without a thread of its own. NULL on failure. */
struct MHD_Daemon *start_http_daemon(server *s, int listener);

#endif
