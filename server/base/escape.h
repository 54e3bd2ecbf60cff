/* Appends a user's text to a buffer in a form that is safe where it is going: inside JSON, in a
 * line of the log, or in an HTTP header. */
#ifndef BASE_ESCAPE_H
#define BASE_ESCAPE_H

#include "base/buffer.h"

/* Appends the text as a JSON string, with its quotes. NUL and bytes that are not UTF-8 become
 * U+FFFD, and other control characters are escaped, so the result is safe on a terminal too. */
void put_json_string(buffer *out, pz_text text);

/* Appends the text with %XX, as in a URL, in place of each byte that is not printable ASCII or is
 * one of the characters in `reserved`. */
void put_percent_encoded(buffer *out, pz_text text, const char *reserved);

#endif
