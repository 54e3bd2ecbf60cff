/* An order is a job's request as the store keeps it. Any server can read it back, and answer any of
 * its chunks. The results of the chunks, joined in order, are the reply that it would have had. */
#ifndef JOBS_JOB_REQUEST_H
#define JOBS_JOB_REQUEST_H

#include "api/batch.h"
#include "store/store.h"

int64_t chunks_for(int64_t items);

typedef struct {
    digest job;
    pz_budget *budget; /* holds the rest */
    api_request request;
    bool has_batch;
    batch batch;
} order;

/* Reads and opens the order of `o->job`, under `o->budget`. If the store has given it but it can't
 * be answered, `failure` gets a status, and says why. The order must not be moved. */
store_status order_open(order *o, store *s, const api_service *service, api_reply *failure);

/* Leaves the budget to its owner. */
void order_close(order *o);

typedef struct {
    /* The caller sets these. */
    int64_t chunk, chunks;
    pz_memory_pool *memory;
    pz_progress_fn *on_progress; /* is also called before each item */
    void *context;

    pz_budget *budget;     /* of the item in hand */
    job_progress progress; /* of the items before it */
} chunk_work;

/* Appends the chunk's result to the reply's body, or makes the reply a problem. */
void answer_chunk(order *o, chunk_work *work, api_reply *reply);

#endif
