/* Reads what a client asks for in its headers. Each header may be NULL. */
#ifndef HTTP_NEGOTIATION_H
#define HTTP_NEGOTIATION_H

#include "api/request.h"

/* Whether the header starts with this word, and has at most parameters or more words after it. */
bool is_type(const char *value, const char *type);

reply_format format_for(const char *accept, const operation *op);
bool accepts_gzip(const char *accept_encoding);
bool prefers_async(const char *prefer);

#endif
