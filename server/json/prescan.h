/* A quick pass over a JSON request body before jansson parses it; api/ runs it on every JSON body.
 * It counts what the limits apply to, so that an oversized document is refused before it takes
 * memory. It also finds the values that jansson is not to see: large matrices, which it reads too
 * slowly, as it does long strings; and the numeric ids of batch items, which it would round. It
 * checks the syntax of those values only, and jansson checks the rest.
 *
 * The items of a body are the elements of its "items" array, or its own if it is an array itself.
 */
#ifndef JSON_PRESCAN_H
#define JSON_PRESCAN_H

#include "base/buffer.h"
#include "json/syntax.h"

enum {
    MAX_JSON_DEPTH = 32,
    MAX_JSON_OBJECTS = 500000,
    MAX_JSON_VALUES = 5000000, /* outside the matrices */
    MAX_BATCH_ITEMS = 100000,
};

/* In place of an item's index: the body itself. */
enum { TOP_LEVEL = -1 };

/* Where a value that jansson does not see is in the text. */
typedef struct {
    pz_text text;
    int item;          /* the index of the item that it belongs to, or TOP_LEVEL */
    size_t rows, cols; /* of a plain matrix (see syntax.h) */
} json_span;

typedef struct {
    /* Both lists are in the order of the text. */
    const json_span *matrices, *ids;
    size_t matrix_count, id_count;

    /* Long values of printable ASCII, with no escape but \n. A span has the quotes, and its `item`
     * is how many strings and keys come before it. */
    const json_span *strings;
    size_t string_count;

    const json_span *metas; /* the items' "meta", which jansson sees too */
    size_t meta_count;

    size_t depth, objects, items;
    size_t values; /* the elements and members of all arrays and objects but the matrices */

    /* The syntax error at which the scan ended, if it met one. parse_document reports it. */
    struct {
        const char *at; /* NULL if there is none */
        const char *message;
        const char
            *value_start; /* jansson has to check the text before this, for an earlier error */
    } fault;
} json_prescan;

/* Scans `text`, and ends early once a count is past its limit. A matrix is looked for in the member
 * named `matrix_field` of the body and of each item; and, in a body that is an array, in the body
 * and each item themselves. With a NULL `matrix_field` none is looked for. Keys are compared after
 * unescaping. False if the budget stops the scan. */
bool prescan_json(pz_budget *budget, pz_text text, const char *matrix_field, json_prescan *found);

/* The matrix of an item, or of TOP_LEVEL; NULL if it has none. */
const json_span *matrix_of(const json_prescan *found, int item);

/* An item's "id" exactly as it was written, if it is a number; else an empty text. */
pz_text numeric_id_of(const json_prescan *found, int item);

/* An item's "meta" exactly as it was written; an empty text if it has none. */
pz_text meta_of(const json_prescan *found, int item);

/* Guesses the value of a numeric field without parsing: returns the number after the first key of
 * this name at any depth, or 0. It polls no budget, so it can find a request's time limit before
 * any work has to wait under that limit. The parsed document has the last word. */
double peek_number(pz_text text, const char *field);

#endif
