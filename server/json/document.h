/* A JSON body, read by jansson under a budget, but for its matrices: see matrix.h. */
#ifndef JSON_DOCUMENT_H
#define JSON_DOCUMENT_H

#include <jansson.h>

#include "json/prescan.h"

typedef struct {
    const char *at; /* in the text */
    char message[JSON_ERROR_TEXT_LENGTH];
} syntax_error;

/* Each matrix reads as an empty array. The values belong to the budget: never change or release
 * them. NULL on failure, and then `error->at` is NULL if it was the budget that stopped it. */
json_t *parse_document(pz_budget *budget, pz_text text, const json_prescan *found,
                       syntax_error *error);

/* Writes a string or a number of a document out again. */
void json_add_scalar(buffer *out, const char *key, const json_t *value);

#endif
