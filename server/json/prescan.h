/* A quick look over a JSON body before jansson reads it. It finds what must be known first: whether
 * the body is past a limit, how long the request may take, and where its large matrices are.
 * It checks no syntax. */
#ifndef JSON_PRESCAN_H
#define JSON_PRESCAN_H

#include "base/buffer.h"

enum {
    MAX_JSON_DEPTH = 32,
    MAX_JSON_OBJECTS = 500000,
    MAX_JSON_VALUES = 5000000, /* outside the matrices */
    MAX_BATCH_ITEMS = 100000,
};

enum { TOP_LEVEL = -1 };

/* The value of a "grid" field that is an array of arrays, with no string or object in it. */
typedef struct {
    pz_text text;
    size_t rows, cols; /* of its first row */
    int item;          /* its place in "items", or TOP_LEVEL */
} matrix_span;

typedef struct {
    matrix_span *matrices; /* in the order of the text */
    size_t matrix_count;
    size_t depth, objects, values, items;
} json_prescan;

/* Ends early once a limit is passed. False when the budget stops it. */
bool prescan_json(pz_budget *budget, pz_text text, json_prescan *found);

/* The number after the first key of this name, however deep; 0 if there is none. It polls nothing,
 * so it can find a time limit before any work has to wait under that limit. */
double peek_number(pz_text text, const char *field);

/* The matrix of an item, or of the top level; NULL if it has none. */
const matrix_span *matrix_of(const json_prescan *found, int item);

static inline bool is_json_space(char c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

/* Skips whole blocks of this size, many times faster: a body may be nothing but space. */
enum { LONG_SPACE = 64 };
const char *skip_long_json_space(const char *at, const char *end);

static inline const char *skip_json_space(const char *at, const char *end) {
    for (const char *start = at; at < end && is_json_space(*at);) {
        if (++at - start == LONG_SPACE) {
            at = skip_long_json_space(at, end);
        }
    }
    return at;
}

#endif
