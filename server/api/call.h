/* One piece of API work: a request, or one item of a batch. It knows where its fields come from,
 * and collects what is wrong with them. */
#ifndef API_CALL_H
#define API_CALL_H

#include "api/problem.h"
#include "puzzled/text.h"
#include "json/document.h"

#define NS_PER_MS INT64_C(1000000)

typedef struct {
    const api_request *request;
    const puzzle_descriptor *puzzle;
    pz_budget *budget;

    pz_text text;       /* the body, decoded; empty if it is blank */
    const json_t *root; /* NULL unless the body is JSON */
    json_prescan prescan;

    const pz_board_text *board; /* one of a collection, in place of the board's field */

    /* In a batch. */
    const json_t *item;
    int item_index;     /* TOP_LEVEL without an `item` */
    const void *shared; /* what the puzzle's `share` hook made */

    cached_map *held_map; /* until the call is closed */
    bool board_is_enough; /* what else a solve would need may be missing */
    bool include_path;
    pz_read_options reading;
    problem problem;
} call;

/* Reads the body, and checks that its fields are known. Here and in every function that takes a
 * call, failure with no problem noted means that the budget stopped it. */
bool call_open(call *c, const api_request *request, pz_budget *budget);

void call_close(call *c);

/* Reads the options that all operations share, and limits the budget by them. The time counts from
 * `started_ns`, and ends by `latest_ns`. */
bool call_apply_options(call *c, int64_t started_ns, int64_t latest_ns);

/* Notes a fault in a field, or with NULL in the whole. The first one decides the problem's code.
 * Always false. */
bool refuse(call *c, problem_code code, const char *field, const char *format, ...) PRINTF_LIKE(4);
bool refuse_syntax(call *c, const syntax_error *error);

/* Takes over the errors that a reader of the library has added to the call's report since there
 * were `known`. Those with no field of their own are put down to `field`. */
void refuse_board(call *c, const char *field, size_t known);

static inline bool has_problem(const call *c) {
    return c->problem.code != NO_PROBLEM;
}

/* The problem of a call that failed, also where it was the budget that stopped it. */
const problem *problem_of(call *c);

/* Memory that lasts as long as the call; NULL when the budget refuses. */
void *call_keep(call *c, const void *value, size_t size);

#endif
