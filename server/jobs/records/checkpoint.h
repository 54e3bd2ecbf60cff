/* A checkpoint is the stored work so far on one chunk: for each of its items, the best solution and
 * the reply. Runners write it (chunk_run.c), and continue from it after a takeover or in a later
 * round. The job routes read it to show what an unfinished job has found.
 *
 * It is stored as four NUL-terminated strings for each item, in the order of the items:
 * "FINISHED COST LOWER_BOUND EXPANDED USED_NS", the solution, the reply, and the file text. All
 * four are empty for an item that has never run. */
#ifndef JOBS_CHECKPOINT_H
#define JOBS_CHECKPOINT_H

#include "base/buffer.h"

typedef struct {
    bool is_finished;      /* the reply is final */
    double cost;           /* of `solution`, in the API's units; NO_COST if none is known */
    double lower_bound;    /* in the API's units */
    int64_t expanded;      /* positions searched in all attempts so far */
    int64_t used_ns;       /* how long those attempts searched */
    const char *solution;  /* the best so far, as pz_budget_best_solution gives it; else empty */
    const char *reply;     /* the best attempt's JSON object; empty if `solution` is newer */
    const char *file_text; /* the same answer as it goes in the job's file; empty if it has none */
} saved_item;

/* An item that has never run. */
extern const saved_item UNSTARTED_ITEM;

/* Appends one item to a checkpoint. */
void write_saved_item(buffer *checkpoint, const saved_item *item);

/* Takes the next item off the front of a checkpoint. Its strings point into the checkpoint. Past
 * the end, or where the bytes make no sense, it returns UNSTARTED_ITEM. */
saved_item take_saved_item(pz_text *checkpoint);

#endif
