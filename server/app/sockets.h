/* The listening socket, and the health check that calls it. Both explain a failure on stderr. */
#ifndef APP_SOCKETS_H
#define APP_SOCKETS_H

#include "app/settings.h"

/* Returns the socket, or -1. A port of 0 is replaced by the one that was chosen. */
int open_listener(settings *s);

bool check_health(const settings *s);

#endif
