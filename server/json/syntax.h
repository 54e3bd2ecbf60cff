/* JSON's white space, numbers and matrices of numbers, recognised without building any value. The
 * prescan uses these to check the parts of a body that jansson never sees, and the reader of a
 * matrix to step through it. */
#ifndef JSON_SYNTAX_H
#define JSON_SYNTAX_H

#include "puzzled/budget.h"

static inline bool is_json_space(char c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

static inline bool is_json_digit(char c) {
    return c >= '0' && c <= '9';
}

/* For skip_json_space: skips whole blocks of LONG_SPACE bytes of white space, many times faster
 * than a byte at a time. A body may be nothing but white space. */
enum { LONG_SPACE = 64 };
const char *skip_long_json_space(const char *at, const char *end);

/* Returns the first byte from `at` that is not white space, or `end`. */
static inline const char *skip_json_space(const char *at, const char *end) {
    for (const char *start = at; at < end && is_json_space(*at);) {
        if (++at - start == LONG_SPACE) {
            at = skip_long_json_space(at, end);
        }
    }
    return at;
}

/* Returns the end of the longest JSON number that starts at `at`; or `at` if none does. */
const char *skip_json_number(const char *at, const char *end);

/* A plain matrix is an array of one or more arrays that hold only numbers, null, true and false. */
typedef enum {
    PLAIN_MATRIX,
    OTHER_VALUE,  /* anything else, which was not checked to its end; or the budget stopped it */
    BROKEN_MATRIX /* it began as a plain matrix, but has a syntax error */
} matrix_kind;

typedef struct {
    matrix_kind kind;
    const char *end;     /* just after a plain matrix, or at the syntax error of a broken one */
    const char *message; /* what that error is */
    size_t rows, cols;   /* of a plain matrix; `cols` is the length of its first row */
} matrix_check;

/* Checks whether the value at `at` is a plain matrix, and checks all of its syntax if so. */
matrix_check check_matrix(pz_budget *budget, const char *at, const char *end);

#endif
