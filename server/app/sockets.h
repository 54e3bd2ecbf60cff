/* Opens the server's listening socket, and makes the request of `puzzled --healthcheck`. main.c
 * calls both. Each explains a failure on standard error. */
#ifndef APP_SOCKETS_H
#define APP_SOCKETS_H

#include "app/settings.h"

/* Listens on the settings' host and port, and returns the socket, or -1. A port of 0 in the
 * settings is replaced by the one that the system chose. */
int open_listener(settings *s);

/* Whether a server at the settings' host and port answers GET /healthz with 200. */
bool check_health(const settings *s);

#endif
