/* One call of an operation: a whole request, or one item of a batch. It says where the call's
 * fields come from, carries its budget, and collects the errors and warnings that are found. Every
 * hook of an operation or a puzzle is given one.
 *
 * A function that takes a call and fails has either noted a problem in it, with refuse(), or was
 * stopped by the call's budget. problem_of() gives the problem to report in both cases. */
#ifndef API_CALL_H
#define API_CALL_H

#include "api/problem.h"
#include "api/service.h"
#include "base/threads.h"
#include "puzzled/text.h"
#include "text/encoding.h"
#include "json/document.h"

/* How many bytes of a user's text a message repeats. */
enum { MAX_QUOTED = 60 };

typedef struct call call;
typedef struct user_game user_game;

struct call {
    const api_request *request;
    const puzzle_descriptor *puzzle;
    const operation *operation; /* the route's; in a batch, the one that is run on each item */
    pz_budget *budget;

    /* The request's body. */
    decoded_file file; /* all of it, decoded; zeros if it is binary */
    pz_text text;      /* that text without a Markdown fence; empty if it is blank */
    bool is_binary;    /* the body is a file such as an image, and `text` is its bytes, undecoded */
    const json_t *root;     /* NULL unless the body is JSON */
    const char *bare_field; /* if the body is a bare JSON array: the puzzle's board field */
    bool root_is_items;     /* that array is a batch's items, and not one board */
    uint64_t absent_fields; /* absent_field_bits(root), or 0 */
    json_prescan prescan;

    /* One board of a collection. If it is set, it is read in place of the puzzle's board field. */
    const pz_board_text *board;
    pz_text board_source; /* the text in which that board was found; see board_input.h */

    /* In a batch. */
    size_t position;                /* of this item among the results, from 0 */
    const json_t *item;             /* its object in "items"; NULL if the items come from a text */
    int item_index;                 /* `position` if there is an `item`, and else TOP_LEVEL */
    const json_t *file_items;       /* "items", if the puzzle's `read_items` hook has made them */
    const struct item_table *table; /* if the items are the rows of a CSV table; see item_table.h */
    const struct shared_boards *shared_boards; /* see share_boards */
    const void *shared; /* what the puzzle's `read_shared` hook made for all the items */

    /* Options. See call_apply_options. */
    int64_t time_limit_ns;
    bool include_path;
    bool include_solution; /* write `solution` even without include_path */
    bool board_is_enough;  /* the other fields that a solve needs, such as a goal, may be missing */
    bool may_use_threads;  /* see call_allow_threads */
    pz_read_options reading;

    /* A solution from an earlier try of the same search, as text that `verify` takes; or NULL. */
    const char *best_solution;

    user_game *game; /* NULL unless the operation reads moves */

    /* Something outside the budget that the call uses, such as a cache entry. call_close passes the
     * call to `release_resource`, if that is set. */
    void *resource;
    void (*release_resource)(call *c);

    problem problem;
};

/* Releases the call's `resource`. Its memory is freed with its budget. */
void call_close(call *c);

/* Notes an error in the named field, or with NULL in the request as a whole. The first error
 * decides the problem's code. It returns false, so that a caller can `return refuse(...)`. */
bool refuse(call *c, problem_code code, const char *field, const char *format, ...) PRINTF_LIKE(4);

/* To be called after one of the library's readers has been given the call's report, which held
 * `known` errors before. Makes any new errors the call's problem, and points them to `field`. */
void refuse_board(call *c, const char *field, size_t known);

/* Appends copies of faults that another budget owns, without their fields. */
void copy_faults(call *c, pz_faults *to, const pz_faults *from);

static inline bool has_problem(const call *c) {
    return c->problem.code != NULL;
}

/* The problem of a call that has failed. If its budget stopped it, this notes that as the cause. */
const problem *problem_of(call *c);

/* Makes the deadline of the call's budget later, or earlier. No deadline stays no deadline. */
void call_move_deadline(call *c, int64_t by_ns);

/* Lets each solve under the call's budget use up to this many threads in all, once it has run for
 * `delay_ms`. It gets only workers that are idle. */
void call_allow_threads(call *c, int threads, int delay_ms);

/* Memory that lasts as long as the call: a copy of `value`, or zeros. NULL if the budget refuses.
 */
void *call_keep(call *c, const void *value, size_t size);
void *call_allocate(call *c, size_t size);

#endif
