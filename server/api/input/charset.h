/* Decodes the texts of a request from the charset that it declares, and encodes a reply that is to
 * be in the request's charset. */
#ifndef API_CHARSET_H
#define API_CHARSET_H

#include "api/call.h"

/* Decodes as pz_decode_file does, but refuses a charset that is not read, and bytes that are not
 * text in their charset. `what` names the text in a message, as in "The file". */
bool decode_or_refuse(call *c, const char *what, pz_text bytes, const char *declared,
                      decoded_file *file);

/* Sets the call's `file`. The charset is that of the option `charset`, or else of the Content-Type,
 * or else of an XML declaration, if there is any. */
bool decode_body(call *c);

/* If the charset is UTF-16 or UTF-32, turns the UTF-8 that `out` holds from `start` on into it. */
void widen_text(buffer *out, size_t start, const char *charset);

#endif
