/* Parses a JSON request body with jansson, under the request's limits on time and memory. api/
 * calls it after the prescan, whose matrices and numeric ids it hides from jansson. */
#ifndef JSON_DOCUMENT_H
#define JSON_DOCUMENT_H

#include <jansson.h>

#include "json/prescan.h"

typedef struct {
    const char *at; /* points into the text */
    char message[JSON_ERROR_TEXT_LENGTH];
} syntax_error;

/* Makes jansson allocate from budgets. Call it once, before any thread starts. After that jansson
 * can create values only inside parse_document. */
void init_json_parser(void);

/* Parses `text`, in which `found` is what the prescan found; an empty json_prescan hides nothing.
 * Each matrix reads as an empty array, and each numeric id as 0. The values belong to the budget:
 * never change or release them. Returns NULL on failure. `error` is then the first syntax error in
 * the whole text, matrices included, or its `at` is NULL if the budget stopped the parse. */
json_t *parse_document(pz_budget *budget, pz_text text, const json_prescan *found,
                       syntax_error *error);

/* Whether a text is one JSON value. */
bool is_json_document(pz_budget *budget, pz_text text);

#endif
