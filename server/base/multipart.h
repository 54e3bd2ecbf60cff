/* Splits a multipart/form-data body (RFC 7578), as `curl -F` and HTML forms send it, into its
 * parts, and finds a parameter in a header's value. Nothing is copied: every text points into the
 * input.
 *
 * libmicrohttpd's post processor needs a live connection, and so runs on the event loop. A form is
 * read on a worker, after it has been decompressed, and perhaps after its client has left. */
#ifndef BASE_MULTIPART_H
#define BASE_MULTIPART_H

#include "puzzled/common.h"

enum { MAX_FORM_PARTS = 64, MAX_BOUNDARY_SIZE = 70 };

typedef struct {
    pz_text name;
    bool is_file;    /* it has a filename */
    pz_text charset; /* of its Content-Type; empty if it declares none */
    pz_text contents;
} form_part;

typedef struct {
    form_part parts[MAX_FORM_PARTS];
    size_t count;
} form;

/* Finds a parameter in a header's value such as `form-data; name="file"`, and returns it without
 * its quotes. `bytes` is NULL if there is none. */
pz_text header_parameter(pz_text value, const char *name);

/* Splits `body` at `boundary`, the parameter of its Content-Type. Returns NULL on success, or else
 * what is wrong, as a phrase that can follow "The form ". */
const char *split_form(pz_text body, pz_text boundary, form *found);

#endif
