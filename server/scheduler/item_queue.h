/* Decides which item of a batch is tried next, and for how long. item_runner.c calls it, from each
 * thread that works on the batch.
 *
 * Every item first gets a short slice of time. A search that is not finished by then is put back
 * with its best answer, and is started again with four times as long, until a try has had the
 * item's whole time limit. Items with no solution go before those that lack only a proof. Once the
 * batch has time for the whole limit of every item that is left, there are no more slices. */
#ifndef SCHEDULER_ITEM_QUEUE_H
#define SCHEDULER_ITEM_QUEUE_H

#include <pthread.h>
#include <sys/queue.h>

#include "api/execution.h"

enum { SLICE_GROWTH = 4 };

/* The first slice of each of `count` items that must all end by the deadline; 0 for a single item.
 */
int64_t choose_first_slice(size_t count, int64_t deadline_ns, size_t workers);

/* An item that has been put back. It lives in the budget of its best try. */
typedef struct unfinished_item {
    item_run best;
    int64_t next_slice_ns;
    size_t bytes;
    STAILQ_ENTRY(unfinished_item) later;
} unfinished_item;

typedef struct {
    pthread_mutex_t lock;
    size_t next_new, end; /* the positions of the items that have not been tried */
    STAILQ_HEAD(unfinished_list, unfinished_item) unsolved, unproven;
    size_t unfinished_bytes;
    int64_t unfinished_limits_ns; /* the sum of their time limits */
    int64_t first_slice_ns, deadline_ns;
    size_t workers;
} item_queue;

typedef struct {
    size_t position;
    unfinished_item *earlier;     /* NULL on an item's first try */
    int64_t slice_ns;             /* 0 for its whole time limit */
    bool stops_at_first_solution; /* since other items have none yet, and time is short */
} item_try;

/* For the items from `first` up to `end`, which at most `workers` threads share. */
void item_queue_init(item_queue *q, size_t first, size_t end, int64_t deadline_ns, size_t workers);

/* False if no item is waiting. One that another thread is trying may yet be put back. */
bool item_queue_take(item_queue *q, item_try *next);
bool item_queue_is_empty(item_queue *q);

/* Puts back an item, whose `best` is set, after the try `last`. */
void item_queue_put_back(item_queue *q, unfinished_item *item, const item_try *last);

#endif
