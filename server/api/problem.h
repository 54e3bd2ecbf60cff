/* Everything that can go wrong with a request, and the RFC 9457 document that says so. */
#ifndef API_PROBLEM_H
#define API_PROBLEM_H

#include "api/request.h"
#include "puzzled/report.h"

typedef enum {
    NO_PROBLEM,
    MALFORMED_JSON,
    EMPTY_BODY,
    BAD_REQUEST,
    UNAUTHORIZED,
    NOT_FOUND,
    MAP_NOT_FOUND,
    JOB_NOT_FOUND,
    METHOD_NOT_ALLOWED,
    IDEMPOTENCY_CONFLICT,
    BODY_TOO_LARGE,
    UNSUPPORTED_ENCODING,
    INVALID_REQUEST,
    INVALID_PUZZLE,
    LIMIT_EXCEEDED,
    INTERNAL_ERROR,
    OVERLOADED,
    SHUTTING_DOWN,
    STORE_UNAVAILABLE,
    STORE_FULL,
} problem_code;

typedef struct {
    problem_code code;
    const char *detail; /* NULL to take that of the first error */
    pz_report report;   /* the `field` of each error is a JSON pointer */
} problem;

extern const problem OUT_OF_MEMORY;

const char *problem_name(problem_code code);

void write_problem(buffer *out, const char *key, const problem *p);
/* Whether all its errors are in the board, and none in the way it was asked for. */
bool is_fault_of_board(const problem *p);

/* The fields of a fault, without the braces. */
void write_fault(buffer *out, const pz_fault *fault);
void write_faults(buffer *out, const char *key, const pz_faults *faults);

/* Replaces whatever the reply held. It works even when no memory is left. */
void reply_with_problem(api_reply *reply, const problem *p);
void reply_with_error(api_reply *reply, problem_code code, const char *format, ...) PRINTF_LIKE(3);

#endif
