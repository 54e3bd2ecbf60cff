#ifndef HTTP_SERVE_H
#define HTTP_SERVE_H

#include "app/secrets.h"
#include "app/settings.h"

/* Serves on the listening socket until SIGTERM or SIGINT. False if it could not start. Call it
 * before any thread exists. */
bool serve(const settings *set, const secrets *hidden, int listener);

#endif
