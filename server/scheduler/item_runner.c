/* Runs items on the calling thread and on borrowed workers, and keeps the best of an item's tries.
 */
#include "scheduler/item_runner.h"

#include "scheduler/extra_threads.h"
#include "scheduler/item_queue.h"

/* A quicker search is left to finish, since its final answer comes soon enough. */
#define FIRST_INTERIM_NS (100 * NS_PER_MS)

/* What the threads of one batch share. It lives on the stack of the thread that called run_items.
 */
typedef struct {
    const item_range *range;
    item_queue queue;
    pthread_mutex_t lock;
    pthread_cond_t helper_left;
    size_t helpers; /* borrowed workers; under the lock */
} batch_run;

/* One try of one item, while a thread runs it. */
typedef struct {
    batch_run *run;
    worker_context *worker;
    item_try plan;
    int64_t stop_at_solution_ns; /* from this time on, having a solution ends the try */
    bool was_stopped_at_solution;
} running_try;

static void help(void *context, worker_context *w);

static void on_helper_end(void *context) {
    batch_run *run = context;
    pthread_mutex_lock(&run->lock);
    run->helpers--;
    pthread_cond_signal(&run->helper_left);
    pthread_mutex_unlock(&run->lock);
}

/* An item makes better use of a worker than a further thread of a search does. */
static void borrow_if_useful(batch_run *run, const worker_context *w) {
    slots *s = pool_slots(w->pool);
    if (!run->range->borrows_workers || w->claim.state != CLAIM_HOLDING ||
        !(slots_have_idle(s) || slots_have_lent(s)) || item_queue_is_empty(&run->queue)) {
        return;
    }
    size_t cap = w->request->max_running;
    pthread_mutex_lock(&run->lock);
    if (borrow_worker(w, help, on_helper_end, run)) {
        run->helpers++;
    } else if (cap == 0 || run->helpers + 1 < cap) {
        slots_recall_lent(s);
    }
    pthread_mutex_unlock(&run->lock);
}

static bool poll_try(void *context, const pz_progress *progress) {
    running_try *try = context;
    bool goes_on = worker_poll(try->worker, progress);
    borrow_if_useful(try->run, try->worker);
    if (progress->cost >= 0 && pz_now_ns() >= try->stop_at_solution_ns) {
        try->was_stopped_at_solution = true;
        pz_budget_set_deadline(try->worker->budget, pz_now_ns());
    }
    return goes_on;
}

static void run_try(running_try *try, item_run *item) {
    worker_context *w = try->worker;
    pz_budget *outer_budget = w->budget;
    const unfinished_item *earlier = try->plan.earlier;
    *item = (item_run){.position = try->plan.position,
                       .budget = worker_new_budget(w),
                       .slice_ns = try->plan.slice_ns,
                       .best_solution = earlier ? earlier->best.answer.result.solution : NULL};
    if (item->budget) {
        pz_budget_on_progress(item->budget, poll_try, try);
        if (!poll_try(try, &(pz_progress){.cost = -1})) {
            pz_budget_cancel(item->budget);
        }
    }
    execution_run_item(try->run->range->execution, item);
    item->call.best_solution = NULL;
    if (item->budget) {
        pz_budget_on_progress(item->budget, NULL, NULL);
    }
    w->budget = outer_budget;
}

static void close_item(item_run *item) {
    call_close(&item->call);
    pz_budget_free(item->budget);
}

static bool is_worse(const answer *later, const answer *earlier) {
    const pz_result *new = &later->result;
    const pz_result *old = &earlier->result;
    if (old->status != PZ_SOLVED) {
        return !later->is_failed && !later->input;
    }
    if (later->is_failed || new->status != PZ_SOLVED) {
        return true;
    }
    return new->cost != old->cost ? new->cost > old->cost
                                  : new->tie_break.cost > old->tie_break.cost;
}

/* A bound on the second count of an objective is taken only from a try that proved the first. */
static void add_other_bounds(pz_result *kept, const pz_result *other) {
    if (other->lower_bound > kept->lower_bound) {
        kept->lower_bound = other->lower_bound;
    }
    if (other->optimal && other->tie_break.lower_bound > kept->tie_break.lower_bound) {
        kept->tie_break.lower_bound = other->tie_break.lower_bound;
    }
    if (kept->status == PZ_SOLVED && kept->lower_bound >= kept->cost) {
        kept->optimal = true;
        kept->tie_break.optimal =
            kept->tie_break.present && kept->tie_break.lower_bound >= kept->tie_break.cost;
    }
}

/* Adds to the answer that is kept what the other try has proven, and the work that it did. */
static void add_other_try(answer *kept, const answer *other) {
    kept->search_ns += other->search_ns;
    kept->result.expanded += other->result.expanded;
    if (kept->result.status != PZ_UNSOLVABLE) {
        add_other_bounds(&kept->result, &other->result);
    }
}

/* Leaves the better of two tries in `latest`, and closes the other. */
static void keep_better_try(item_run *latest, item_run earlier) {
    item_run dropped = earlier;
    if (is_worse(&latest->answer, &earlier.answer)) {
        dropped = *latest;
        *latest = earlier;
        latest->answer.result.stopped_by =
            dropped.answer.is_failed ? PZ_STOPPED_BY_MEMORY : dropped.answer.result.stopped_by;
    }
    if (!dropped.answer.is_failed) {
        add_other_try(&latest->answer, &dropped.answer);
    }
    close_item(&dropped);
}

/* False if there is no memory to keep the item, so that its answer has to be final. */
static bool put_back(batch_run *run, const item_run *item, const item_try *last) {
    pz_budget_limit_memory(item->budget, SIZE_MAX);
    unfinished_item *kept = pz_budget_resize(item->budget, NULL, sizeof *kept);
    if (kept) {
        if (run->range->on_interim) {
            run->range->on_interim(run->range->context, item);
        }
        kept->best = *item;
        item_queue_put_back(&run->queue, kept, last);
    }
    return kept != NULL;
}

/* A client that takes interim answers must not wait through a long try for a first solution. */
static int64_t when_to_stop_at_solution(const item_range *range, const item_try *plan) {
    if (plan->stops_at_first_solution) {
        return 0;
    }
    bool has_solution = plan->earlier && plan->earlier->best.answer.result.status == PZ_SOLVED;
    return range->on_interim && range->execution->call.operation->is_search && !has_solution
               ? pz_now_ns() + FIRST_INTERIM_NS
               : INT64_MAX;
}

static void try_item(batch_run *run, worker_context *w, item_try plan) {
    running_try try = {.run = run,
                       .worker = w,
                       .plan = plan,
                       .stop_at_solution_ns = when_to_stop_at_solution(run->range, &plan)};
    item_run item;
    run_try(&try, &item);
    bool was_cut_short = (item.was_sliced || try.was_stopped_at_solution) &&
                         !item.answer.is_failed &&
                         item.answer.result.stopped_by == PZ_STOPPED_BY_TIME;
    if (plan.earlier) {
        keep_better_try(&item, plan.earlier->best);
    }
    if (was_cut_short && put_back(run, &item, &plan)) {
        return;
    }
    run->range->on_item(run->range->context, &item);
    close_item(&item);
}

static void help(void *context, worker_context *w) {
    batch_run *run = context;
    w->latest_deadline_ns = run->queue.deadline_ns;
    item_try next;
    while (!slots_have_waiters(pool_slots(w->pool)) && item_queue_take(&run->queue, &next)) {
        try_item(run, w, next);
    }
}

/* Waits, without a slot, until a helper leaves. False if there is neither a helper nor an item. */
static bool wait_for_helpers(batch_run *run, worker_context *w) {
    pthread_mutex_lock(&run->lock);
    bool has_helpers = run->helpers > 0;
    if (has_helpers) {
        slots_release(pool_slots(w->pool), &w->claim);
        pthread_cond_wait(&run->helper_left, &run->lock);
    }
    pthread_mutex_unlock(&run->lock);
    return has_helpers || !item_queue_is_empty(&run->queue);
}

static void run_batch(worker_context *w, const item_range *range) {
    batch_run run = {
        .range = range, .lock = PTHREAD_MUTEX_INITIALIZER, .helper_left = PTHREAD_COND_INITIALIZER};
    w->latest_deadline_ns = range->execution->items.deadline_ns;
    item_queue_init(&run.queue, range->first, range->end, w->latest_deadline_ns,
                    range->borrows_workers ? slots_count(pool_slots(w->pool)) : 1);
    do {
        item_try next;
        while (item_queue_take(&run.queue, &next)) {
            if (!is_turned_away(w->request)) {
                try_item(&run, w, next);
            } else if (next.earlier) {
                close_item(&(item_run){.call = next.earlier->best.call,
                                       .budget = next.earlier->best.budget});
            }
        }
    } while (wait_for_helpers(&run, w));
    pthread_cond_destroy(&run.helper_left);
}

void run_items(worker_context *w, const item_range *range) {
    allow_lending(w);
    if (range->execution->format) {
        run_batch(w, range);
        return;
    }
    item_run item = {0};
    execution_run_item(range->execution, &item);
    range->on_item(range->context, &item);
    call_close(&item.call);
}
