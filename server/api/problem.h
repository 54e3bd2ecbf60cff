/* The ways in which any request can fail, with their statuses, and the JSON document (RFC 9457,
 * "problem details") that tells the client. All layers of the server report errors through it. */
#ifndef API_PROBLEM_H
#define API_PROBLEM_H

#include "api/request.h"
#include "puzzled/report.h"

typedef struct {
    int status;
    const char *name; /* the code as clients see it, such as "not_found" */
    const char *title;
} problem_kind;

/* A kind is known by its address, so a puzzle can define kinds of its own. */
typedef const problem_kind *problem_code;

/* Each is an array of one, so that its name is a problem_code. */
extern const problem_kind MALFORMED_JSON[], EMPTY_BODY[], BAD_REQUEST[], UNAUTHORIZED[],
    ORIGIN_NOT_ALLOWED[], NOT_FOUND[], JOB_NOT_FOUND[], METHOD_NOT_ALLOWED[],
    IDEMPOTENCY_CONFLICT[], BODY_TOO_LARGE[], URI_TOO_LONG[], UNSUPPORTED_ENCODING[],
    INVALID_REQUEST[], INVALID_PUZZLE[], LIMIT_EXCEEDED[], TOO_MANY_REQUESTS[], HEADERS_TOO_LARGE[],
    INTERNAL_ERROR[], OVERLOADED[], SHUTTING_DOWN[], STORE_UNAVAILABLE[], STORE_FULL[];

typedef struct {
    problem_code code;  /* NULL if there is no problem */
    const char *detail; /* NULL to use the detail of the first error */
    pz_report report;   /* the `field` of each error is a JSON pointer into the request */
} problem;

extern const problem OUT_OF_MEMORY;

/* The sentence that names the cause. */
const char *problem_detail(const problem *p);

/* Whether all its errors are in the board itself, and none in the request's other fields. */
bool is_fault_of_board(const problem *p);

/* Each writes JSON: a whole problem; the members of one fault, without braces; an array of faults.
 */
void write_problem(buffer *out, const char *key, const problem *p);
void write_fault(buffer *out, const pz_fault *fault);
void write_faults(buffer *out, const char *key, const pz_faults *faults);

/* Each replaces whatever the reply held by a problem. They work even when no memory is left. */
void reply_with_problem(api_reply *reply, const problem *p);
void reply_with_error(api_reply *reply, problem_code code, const char *format, ...) PRINTF_LIKE(3);

#endif
