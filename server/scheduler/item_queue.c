/* The order and the time slices of a batch's items. */
#include "scheduler/item_queue.h"

#define LEAST_FIRST_SLICE_NS (2 * NS_PER_MS)
#define MOST_FIRST_SLICE_NS (100 * NS_PER_MS)

enum {
    FIRST_PASS_SHARE = 4, /* the first slices of all items take at most 1/4 of the batch's time */

    /* While the items that were put back hold more memory than this, they go before new ones. */
    MAX_UNFINISHED_BYTES = 64 << 20,
    BUDGET_OVERHEAD_BYTES = 16 << 10,
};

int64_t choose_first_slice(size_t count, int64_t deadline_ns, size_t workers) {
    if (count <= 1) {
        return 0;
    }
    int64_t items_a_worker = (int64_t)((count + workers - 1) / workers);
    int64_t slice = (deadline_ns - pz_now_ns()) / FIRST_PASS_SHARE / items_a_worker;
    if (slice < LEAST_FIRST_SLICE_NS) {
        return LEAST_FIRST_SLICE_NS;
    }
    return slice < MOST_FIRST_SLICE_NS ? slice : MOST_FIRST_SLICE_NS;
}

void item_queue_init(item_queue *q, size_t first, size_t end, int64_t deadline_ns, size_t workers) {
    *q = (item_queue){.lock = PTHREAD_MUTEX_INITIALIZER,
                      .next_new = first,
                      .end = end,
                      .first_slice_ns = choose_first_slice(end - first, deadline_ns, workers),
                      .deadline_ns = deadline_ns,
                      .workers = workers};
    STAILQ_INIT(&q->unsolved);
    STAILQ_INIT(&q->unproven);
}

static bool is_empty(const item_queue *q) {
    return q->next_new == q->end && STAILQ_EMPTY(&q->unsolved) && STAILQ_EMPTY(&q->unproven);
}

/* Whether an item that has just been taken can have its whole limit, and still leave the others
 * theirs. */
static bool has_time_for_all(const item_queue *q, const unfinished_item *taken) {
    int64_t others_ns = q->unfinished_limits_ns / (int64_t)q->workers;
    return is_empty(q) || (q->next_new == q->end && others_ns + taken->best.call.time_limit_ns <
                                                        q->deadline_ns - pz_now_ns());
}

static item_try take_unfinished(item_queue *q) {
    bool is_unsolved = !STAILQ_EMPTY(&q->unsolved);
    struct unfinished_list *list = is_unsolved ? &q->unsolved : &q->unproven;
    unfinished_item *item = STAILQ_FIRST(list);
    STAILQ_REMOVE_HEAD(list, later);
    q->unfinished_bytes -= item->bytes;
    q->unfinished_limits_ns -= item->best.call.time_limit_ns;
    item_try next = {.position = item->best.position, .earlier = item};
    if (!has_time_for_all(q, item)) {
        next.slice_ns = item->next_slice_ns;
        next.stops_at_first_solution = is_unsolved && !STAILQ_EMPTY(&q->unsolved);
    }
    return next;
}

bool item_queue_take(item_queue *q, item_try *next) {
    pthread_mutex_lock(&q->lock);
    bool has_item = !is_empty(q);
    if (q->next_new < q->end && q->unfinished_bytes <= MAX_UNFINISHED_BYTES) {
        *next = (item_try){.position = q->next_new++, .slice_ns = q->first_slice_ns};
    } else if (has_item) {
        *next = take_unfinished(q);
    }
    pthread_mutex_unlock(&q->lock);
    return has_item;
}

bool item_queue_is_empty(item_queue *q) {
    pthread_mutex_lock(&q->lock);
    bool empty = is_empty(q);
    pthread_mutex_unlock(&q->lock);
    return empty;
}

void item_queue_put_back(item_queue *q, unfinished_item *item, const item_try *last) {
    bool is_solved = item->best.answer.result.status == PZ_SOLVED;
    /* An item that has just got its first solution starts on its proof with a short slice. */
    bool starts_over = is_solved && last->stops_at_first_solution;
    item->next_slice_ns = (starts_over ? q->first_slice_ns : last->slice_ns) * SLICE_GROWTH;
    item->bytes = pz_budget_memory_used(item->best.budget) + BUDGET_OVERHEAD_BYTES;
    struct unfinished_list *list = is_solved ? &q->unproven : &q->unsolved;
    pthread_mutex_lock(&q->lock);
    STAILQ_INSERT_TAIL(list, item, later);
    q->unfinished_bytes += item->bytes;
    q->unfinished_limits_ns += item->best.call.time_limit_ns;
    pthread_mutex_unlock(&q->lock);
}
