/* A runner thread's state while it holds the lease on one chunk (a range of a job's items): each
 * item's best result so far. These functions load and save that state as a checkpoint in the store.
 * runner.c makes one each time it claims a chunk, and item_attempt.c runs its items. */
#ifndef JOBS_CHUNK_RUN_H
#define JOBS_CHUNK_RUN_H

#include "jobs/records/checkpoint.h"
#include "jobs/records/chunks.h"
#include "jobs/runner/job_request.h"

typedef struct {
    /* The runner sets these. */
    runner *runner;
    job_request *request;
    worker_context worker;
    pz_budget *budget; /* holds the items, and the two buffers */
    api_reply failure; /* has a status once the chunk can't be answered */

    chunk_items range;
    saved_item *items;     /* one for each in the range */
    buffer loaded;         /* the checkpoint that was read; the items' strings may point into it */
    job_progress progress; /* with the work of all earlier claims, and of the attempts that ended */
    bool has_unsaved_work; /* the items hold a solution or a reply that the store lacks */
    int64_t next_save_ns;  /* the earliest time for the next checkpoint */
    int64_t next_report_ns; /* when the lease renewer is next given the progress */
} chunk_run;

/* Sets up the items, from the chunk's checkpoint if it has one. A lack of memory sets `failure`. */
store_status load_chunk(chunk_run *run);

/* Replaces one of an item's strings by a copy of `text`, with a space in place of any NUL, which a
 * comment in a user's pack may hold. False if there is no memory for it. */
bool set_item_string(chunk_run *run, const char **string, pz_text text);

/* Stores the items as the chunk's checkpoint. A lack of memory gives STORE_OVERLOADED. */
store_status save_chunk(chunk_run *run);

/* Tells the server's metrics how much CPU time the job's API key has used since the last call. */
void report_cpu_time(chunk_run *run);

/* The worker_context's `on_poll`, whose context is the chunk_run. It passes the progress to the
 * lease renewer, stores a checkpoint when one is due, and interrupts the request after a cancel, a
 * lost lease or a shutdown. */
void on_chunk_poll(void *context, const pz_progress *of_attempt);

/* Makes an unfinished item's reply its last, because the job is cancelled or the item is out of
 * time. The reply's `stopped_by`, which named what ended an earlier attempt, then says which. */
void settle_item(chunk_run *run, saved_item *item);

/* Appends the chunk's result, in the layout of chunks.h. Every item must have a reply. */
void write_chunk_result(const chunk_run *run, buffer *out);

#endif
