/* An errand takes one API request through the pool, and brings back its reply. */
#ifndef WORK_ERRAND_H
#define WORK_ERRAND_H

#include <pthread.h>

#include "api/request.h"
#include "work/pool.h"

typedef struct errand errand;

/* Called on a worker thread: when there is more of a streamed reply, and once when the errand is
 * `done`. After that call the errand is not touched again. */
typedef void errand_news_fn(errand *e, bool done);

/* Does an errand in place of the API. False if it has passed the errand on, to one who will finish
 * it. */
typedef bool errand_action(errand *e, pz_budget *budget);

struct errand {
    /* The owner sets these. Both buffers have the same budget. */
    api_request request;
    api_reply reply;
    buffer body; /* released as soon as it is not needed */
    pool *pool;
    pz_memory_pool *memory; /* may be NULL */
    errand_news_fn *on_news;
    errand_action *action; /* optional */
    bool may_gzip;

    bool is_gzipped;
    size_t item_count; /* of a batch, from its first news on */

    pool_task task;
    pthread_mutex_t lock; /* guards the buffers and their budget while a batch runs */
    size_t streamed;      /* bytes of the reply that have been taken */
};

/* Follow it with pool_wake. */
void errand_start(errand *e);

/* Ends the work soon, with the best answer so far. Safe from any thread. */
void errand_interrupt(errand *e, interruption why);

/* Takes what is ready of a streamed reply. */
size_t errand_take(errand *e, char *to, size_t room);

/* For whoever streams a reply. Sending fails for lack of memory. */
bool errand_send(errand *e, pz_text more);
bool errand_has_unsent(errand *e);

/* Compresses a whole reply, if the owner allows it and it is large. */
void errand_compress(errand *e, int64_t deadline_ns);

/* Releases the body, and tells the owner. */
void errand_finish(errand *e);

#endif
