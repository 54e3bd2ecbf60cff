/* The descriptor of an operation, such as solve, verify or render: its route, its fields, and hooks
 * to read its input, do its work and write its answer. A direct request, a batch, a job and the
 * command line all run an operation through these hooks alone; see answer.h. The operations that
 * every puzzle has are defined in this folder, and a puzzle's own in its folder. */
#ifndef API_OPERATION_H
#define API_OPERATION_H

#include "api/call.h"
#include "puzzled/result.h"

/* What came of one call of an operation. */
typedef struct {
    const void *input; /* from the `read` hook; NULL if a limit stopped the reading */
    void *output;      /* whatever the `run` hook leaves for the writing hooks */
    bool is_failed;    /* the call has a problem, and the rest of this struct means nothing */
    bool never_started;
    bool is_interim; /* the best so far of a batch's item, which will be tried again */

    /* Of a search. The `run` hook sets `result`. */
    pz_result result;
    int64_t search_ns;
    bool is_cached;

    /* In a batch: the position of the first item with the same identity, if that is another. */
    bool is_duplicate;
    size_t duplicate_of;
} answer;

/* How an answer counts for the exit code of the command line. */
typedef enum { VERDICT_SUCCESS, VERDICT_UNSOLVED, VERDICT_BAD_INPUT, VERDICT_UNKNOWN } verdict;

/* An answer as the command line prints it. */
typedef struct {
    buffer out;   /* whole lines, for standard output */
    buffer notes; /* errors and warnings, for standard error; each ends in NUL. See add_note */
    verdict verdict;
} console_text;

/* The items into which a request is split. */
typedef struct {
    size_t count;
    const json_t *objects; /* the array "items", if the items come from that */
    pz_collection boards;  /* or the boards of a text. With neither, the body is the one item */
    size_t *first_equal; /* optional: for each item, the position of the first with its identity */
    int64_t deadline_ns; /* of all the items together; INT64_MAX for none */
    bool wants_interim;  /* a stream also gets the answer of each try but the last */
} item_list;

enum { DEFAULT_TIME_MS = 10000, DEFAULT_BATCH_TIME_MS = 55000, READING_GRACE_MS = 10000 };

struct operation {
    const char *method;
    const char *name; /* the end of its path; may hold "{n}" for a number or "{id}" for a word */

    const char *const *fields; /* beside the puzzle's and the common ones; ends in NULL; optional */
    bool takes_solution;       /* it also takes `solution`, `on_illegal` and any `path` */
    bool has_only_own_fields;  /* it takes neither the puzzle's fields nor the common ones */
    bool board_is_enough;      /* see the member of `call` with this name */
    const char *time_field;    /* the field that limits its time; NULL if it takes no fields */
    int64_t default_time_ms;

    bool may_be_job;
    bool may_be_batched;

    /* Its answer is a pz_result. Running out of time is then no error but the status "unknown", the
     * common fields of a result are written for it, and a batch may run it in time slices. A search
     * with anything left to do must have `stopped_by` set in its result. */
    bool is_search;

    /* Its input holds a solution, which must not be lost. So the input is parsed and read even if
     * the time limit has passed, for up to READING_GRACE_MS more. */
    bool input_has_solution;

    /* For an operation that runs another on many items: finds the items, and sets the call's
     * `operation`. Such an operation has none of the hooks below. */
    bool (*split)(call *c, item_list *items);

    /* Optional: reads and checks the input, and returns it; NULL on failure. When a job is
     * submitted, this hook alone is run. */
    const void *(*read)(call *c);

    /* Optional: does the work on `a->input`. */
    bool (*run)(call *c, answer *a);

    /* Writes the members of the answer's JSON object, without the braces or the warnings. For a
     * search it is optional, and writes only those beyond the common ones. In an operation that may
     * be batched, it can be called after the deadline, and must not fail for that. */
    bool (*write_json)(buffer *out, call *c, const answer *a);

    /* Optional: writes the whole reply, where that is not just a JSON object with the status 200.
     */
    bool (*write_reply)(api_reply *reply, call *c, const answer *a);

    /* Optional: writes the answer for a person at a terminal; a search adds to the common line.
     * Without this hook the command line prints the reply's body. */
    void (*write_console)(console_text *text, call *c, const answer *a);

    /* Optional: its columns in a batch's CSV table, beyond a search's common ones. `csv_columns`
     * names them, with a comma before each, and `write_csv` writes a cell for each: see csv.h. */
    const char *csv_columns;
    void (*write_csv)(buffer *out, call *c, const answer *a);

    /* Optional: a digest that is equal for equivalent inputs, or empty on failure. A batch marks
     * the later items with one identity as duplicates of the first. */
    digest (*identify)(call *c, const void *input);
};

static inline bool takes_fields(const operation *op) {
    return op->time_field != NULL;
}

/* The operations that every puzzle has, and the one that lists the puzzles. */
extern const operation SOLVE, BATCH, VALIDATE, VERIFY, RENDER, HINT, ANALYZE, GRADE, LIST_PUZZLES;

/* A way to write the results of a batch as one document. See batch_formats.h. */
typedef struct {
    const char *content_type;
    bool is_streamed;    /* results are sent as they are finished, not in the items' order */
    bool holds_warnings; /* if not, they go in a header of the reply */
    void (*write_start)(buffer *out, const call *batch); /* optional */
    void (*write_item)(buffer *out, call *c, const answer *a);

    /* Optional: the document's charset, which `content_type` then lacks. Items are written in it,
     * but for UTF-16 and UTF-32, where they are written in UTF-8. See finish_document. */
    const char *(*charset_of)(const call *batch);

    const char *separator, *end; /* between two items, and after the last; each may be NULL */
} batch_format;

#endif
