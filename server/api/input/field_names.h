/* Refuses the fields that an operation does not take, and suggests the name that was meant. It is
 * called once for each request, and once for each item of a batch. */
#ifndef API_FIELD_NAMES_H
#define API_FIELD_NAMES_H

#include "api/call.h"

/* Checks the names in the call's item if it has one, and else in the body and the query string. */
bool check_field_names(call *c);

/* The field of a batch's item that has this name, or one within so many edits of it; else NULL. */
const char *item_field_named(const call *c, const char *name, size_t most_edits);

#endif
