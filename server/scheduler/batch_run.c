/* Spreads a batch over the workers. The thread that opened it is the lead. Others join in while
 * places are free, and leave as soon as other work wants one; the lead only takes turns. */
#include "api/batch.h"
#include "scheduler/worker_context.h"
#include "json/writer.h"

typedef struct {
    size_t start, size;
} result_span;

typedef struct {
    request_task *task;
    pz_budget *budget; /* holds the batch, and this */
    batch batch;
    atomic_size_t next_item, threads;
    atomic_bool admitted; /* it will not be turned away, so a stream may begin */

    /* Unless the reply is streamed: the results as they finished, and where each item's is. */
    buffer results;
    result_span *spans;
} batch_run;

static bool is_streamed(const batch_run *run) {
    return run->task->request.format == REPLY_NDJSON;
}

/* A result that does not fit is replaced by an error, so it spoils no other. */
static bool keep_result(batch_run *run, size_t index, const buffer *result, bool last_try) {
    request_task *e = run->task;
    buffer *kept = is_streamed(run) ? &e->reply.body : &run->results;
    pthread_mutex_lock(&e->lock);
    bool was_drained = kept->size == 0;
    bool had_failed = kept->failed;
    if (!is_streamed(run)) {
        run->spans[index] = (result_span){kept->size, result->size};
    }
    put_bytes(kept, result->bytes, result->size);
    bool fits = !kept->failed && !result->failed;
    kept->failed = had_failed || (last_try && !fits);
    pthread_mutex_unlock(&e->lock);
    if (is_streamed(run) && was_drained && run->admitted) {
        e->on_progress(e, false);
    }
    return fits;
}

static void answer_item(batch_run *run, shift *s, size_t index) {
    pz_budget *budget = shift_new_budget(s);
    if (budget && !shift_check_in(s)) {
        pz_budget_cancel(budget);
    }
    buffer result = {.budget = new_budget_in(run->task->memory)};
    result.failed = !result.budget;
    if (result.budget) {
        batch_answer_item(&run->batch, index, budget, &result);
    }
    pz_budget_free(budget);
    if (result.failed || !keep_result(run, index, &result, false)) {
        /* The error is small, and is not charged to the pool that has just run out. */
        pz_budget_free(result.budget);
        result = (buffer){.budget = pz_budget_new()};
        result.failed = !result.budget;
        batch_answer_item(&run->batch, index, NULL, &result);
        keep_result(run, index, &result, true);
    }
    pz_budget_free(result.budget);
}

static void join_results(batch_run *run) {
    buffer *out = &run->task->reply.body;
    bool as_json = run->task->request.format == REPLY_JSON;
    buffer_resize(out, run->results.size + run->batch.count + sizeof "{\"results\":[]}\n");
    put(out, as_json ? "{\"results\":[" : "");
    for (size_t i = 0; i < run->batch.count && !run->results.failed; i++) {
        put(out, as_json && i > 0 ? "," : "");
        put_bytes(out, run->results.bytes + run->spans[i].start, run->spans[i].size);
    }
    put(out, as_json ? "]}\n" : "");
    if (out->failed || run->results.failed) {
        reply_with_problem(&run->task->reply, &OUT_OF_MEMORY);
    }
    buffer_clear(&run->results);
}

static void leave(batch_run *run) {
    if (--run->threads > 0) {
        return;
    }
    request_task *e = run->task;
    if (!is_streamed(run)) {
        join_results(run);
        task_compress(e, run->batch.deadline_ns);
    } else if (!run->admitted && e->reply.body.failed) {
        reply_with_problem(&e->reply, &OUT_OF_MEMORY);
    }
    call_close(&run->batch.call);
    pz_budget_free(run->budget);
    task_finish(e);
}

static void help(void *self, worker *w);

static void recruit(shift *s) {
    batch_run *run = s->context;
    if (!run->admitted) {
        run->admitted = true;
        if (is_streamed(run)) {
            run->task->on_progress(run->task, false);
        }
    }
    if (run->next_item < run->batch.count && s->state == ON_PLACE) {
        run->threads++;
        run->threads -= !pool_lend_place(run->task->pool, (pool_task){.run = help, .context = run});
    }
}

static void take_items(batch_run *run, shift *s, bool is_lead) {
    s->last_deadline_ns = run->batch.deadline_ns;
    s->on_check = recruit;
    s->context = run;
    for (size_t index = 0; run->task->request.interrupted != QUEUE_FULL &&
                           (index = run->next_item++) < run->batch.count;) {
        answer_item(run, s, index);
        if (s->state == ON_PLACE && worker_give_way(s->worker)) {
            s->state = IN_QUEUE;
            if (!is_lead) {
                break;
            }
        }
    }
    leave(run);
}

static void help(void *self, worker *w) {
    batch_run *run = self;
    take_items(run, &(shift){.task = run->task, .worker = w, .state = ON_PLACE}, false);
}

static bool open_run(batch_run *run, request_task *e, pz_budget *budget) {
    static const char *const types[] = {
        [REPLY_JSON] = JSON_TYPE, [REPLY_TEXT] = TEXT_TYPE, [REPLY_NDJSON] = NDJSON_TYPE};
    *run = (batch_run){
        .task = e, .budget = budget, .threads = 1, .results = {.budget = e->reply.body.budget}};
    if (!batch_open(&run->batch, &e->request, budget, &e->reply)) {
        return false;
    }
    size_t size = run->batch.count * sizeof *run->spans;
    if (!(run->spans = pz_budget_resize(budget, NULL, size))) {
        call_close(&run->batch.call);
        reply_with_problem(&e->reply, &OUT_OF_MEMORY);
        return false;
    }
    memset(run->spans, 0, size);
    e->item_count = run->batch.count;
    e->reply.status = 200;
    e->reply.content_type = types[e->request.format];
    return true;
}

void run_batch(void *self, worker *w) {
    request_task *e = self;
    shift s = {.task = e, .worker = w};
    pz_budget *budget = shift_new_budget(&s);
    batch_run *run = budget ? pz_budget_resize(budget, NULL, sizeof *run) : NULL;
    if (!run) {
        reply_with_problem(&e->reply, &OUT_OF_MEMORY);
    }
    if (run && open_run(run, e, budget)) {
        take_items(run, &s, true);
    } else {
        pz_budget_free(budget);
        task_finish(e);
    }
}
