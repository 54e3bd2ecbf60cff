/* Answers requests for the files that are built into the server: the playground, the API reference
 * and openapi.yaml. */
#ifndef HTTP_SITE_H
#define HTTP_SITE_H

#include "http/exchange.h"

/* Writes the exchange's reply. False if there is no such file. */
bool answer_site(exchange *x, const char *path);

#endif
