/* The entry point of the HTTP layer, which main.c calls. */
#ifndef HTTP_SERVE_H
#define HTTP_SERVE_H

#include "app/secrets.h"
#include "app/settings.h"

/* Runs the server on the listening socket until SIGTERM or SIGINT has shut it down. SIGHUP replaces
 * the API keys in `from_files`. False if the server could not start. Call it before any thread
 * exists. */
bool serve(const settings *set, secrets *from_files, int listener);

#endif
