/* Runs a direct request on a worker, and collects or streams its reply. */
#include "scheduler/request_task.h"

#include <stdio.h>

#include "api/answer.h"
#include "api/batch/batch_formats.h"
#include "api/input/upload.h"
#include "base/gzip.h"
#include "scheduler/batch_results.h"
#include "scheduler/item_runner.h"

/* A reply of this size takes longer to compress than a task may stay in the short lane. */
enum { SLOW_TO_GZIP = 256 << 10 };

/* A task while it runs. */
typedef struct {
    request_task *task;
    worker_context worker;
    execution execution;
    ordered_results results; /* of a batch that is not streamed */

    /* A stream begins only once the request can no longer be turned away with an error status. */
    bool may_stream;
    atomic_bool is_streaming;
    atomic_bool has_lost_result; /* for lack of memory */
} task_run;

static void begin_stream_when_admitted(void *context, const pz_progress *progress) {
    (void)progress;
    task_run *run = context;
    if (run->may_stream && !run->is_streaming && worker_is_admitted(&run->worker)) {
        run->is_streaming = true;
        run->task->on_progress(run->task, false);
    }
}

static bool stream_result(void *context, size_t position, pz_text result) {
    (void)position;
    task_run *run = context;
    buffer *body = &run->task->reply.body;
    pthread_mutex_lock(&run->task->lock);
    bool was_drained = body->size == 0;
    put_bytes(body, result.bytes, result.size);
    bool fits = !body->failed;
    body->failed = false; /* a shorter text may still fit */
    pthread_mutex_unlock(&run->task->lock);
    if (was_drained && run->is_streaming) {
        run->task->on_progress(run->task, false);
    }
    return fits;
}

/* One for which there is no memory is left out, since a final result follows. */
static void stream_interim_result(void *context, const item_run *item) {
    const task_run *run = context;
    call c = item->call;
    answer interim = item->answer;
    interim.is_interim = true;
    buffer line = {.budget = item->budget};
    run->execution.format->write_item(&line, &c, &interim);
    if (!line.failed) {
        stream_result(context, item->position, buffer_text(&line));
    }
    buffer_clear(&line);
}

static bool collect_result(void *context, size_t position, pz_text result) {
    task_run *run = context;
    pthread_mutex_lock(&run->task->lock);
    bool fits = ordered_results_add(&run->results, position, result);
    pthread_mutex_unlock(&run->task->lock);
    return fits;
}

static void add_item_warnings(request_task *task, item_run *item) {
    char prefix[40];
    (void)snprintf(prefix, sizeof prefix, "item %zu: ", item->position);
    pthread_mutex_lock(&task->lock);
    add_reply_warnings(&task->reply, &item->call, prefix);
    if (item->answer.is_failed && task->request.format == REPLY_PACK) {
        add_reply_error(&task->reply, &item->call, prefix); /* a pack has no place for it */
    }
    pthread_mutex_unlock(&task->lock);
}

static void add_batch_result(task_run *run, item_run *item) {
    const batch_format *format = run->execution.format;
    if (!format->holds_warnings &&
        (item->call.problem.report.warnings.count > 0 || item->answer.is_failed)) {
        add_item_warnings(run->task, item);
    }
    if (!write_item_result(format, item, format->is_streamed ? stream_result : collect_result,
                           run)) {
        run->has_lost_result = true;
    }
}

static void write_item(void *context, item_run *item) {
    task_run *run = context;
    request_task *task = run->task;
    if (run->execution.format) {
        add_batch_result(run, item);
    } else {
        answer_write_reply(&task->reply, &item->call, &item->answer);
    }
    if (task->on_item) {
        task->on_item(task, item, run->execution.items.count);
    }
}

static bool begin_batch_reply(task_run *run) {
    api_reply *reply = &run->task->reply;
    const execution *batch = &run->execution;
    reply->status = 200;
    reply->content_type = document_type(reply->body.budget, batch->format, &batch->call);
    run->may_stream = batch->format->is_streamed;
    if (!reply->content_type ||
        (!run->may_stream &&
         !ordered_results_init(&run->results, reply->body.budget, 0, batch->items.count))) {
        reply_with_problem(reply, &OUT_OF_MEMORY);
        return false;
    }
    return true;
}

/* A stream that has lost a result is left failed, so that its owner breaks it off. */
static void end_batch_reply(task_run *run) {
    api_reply *reply = &run->task->reply;
    pthread_mutex_lock(&run->task->lock);
    if (!run->may_stream) {
        ordered_results_join(&run->results, &run->execution, &reply->body);
        finish_document(&reply->body, 0, run->execution.format, &run->execution.call);
    }
    reply->body.failed = reply->body.failed || reply->warnings.failed || run->has_lost_result;
    if (reply->body.failed && !run->is_streaming) {
        reply_with_problem(reply, &OUT_OF_MEMORY);
    }
    pthread_mutex_unlock(&run->task->lock);
}

static void run_operation(task_run *run, pz_budget *budget) {
    execution *e = &run->execution;
    if (!execution_open(e, &run->task->request, budget, &run->task->reply)) {
        if (run->task->on_problem) {
            run->task->on_problem(run->task, problem_of(&e->call));
        }
        return;
    }
    item_range all = {.execution = e,
                      .end = e->items.count,
                      .borrows_workers = true,
                      .on_item = write_item,
                      .context = run};
    if (!e->format) {
        run_items(&run->worker, &all);
    } else if (begin_batch_reply(run)) {
        all.on_interim = run->may_stream && e->items.wants_interim ? stream_interim_result : NULL;
        run_items(&run->worker, &all);
        end_batch_reply(run);
    }
    execution_close(e);
}

static void run_task(void *self) {
    request_task *task = self;
    task_run run = {.task = task,
                    .worker = {.pool = task->pool,
                               .memory = task->memory,
                               .request = &task->request,
                               .on_poll = begin_stream_when_admitted,
                               .poll_context = &run}};
    task->request.queued_ns = pz_now_ns() - task->request.received_ns;
    worker_begin(&run.worker, DIRECT_WORK);
    pz_budget *budget = worker_new_budget(&run.worker);
    const problem *refusal =
        budget ? unwrap_upload(&task->request, &task->body, budget) : &OUT_OF_MEMORY;
    if (task->submit_job) { /* a form may have changed the role */
        task->handler = task->request.role == CHECK_FOR_JOB ? task->submit_job : NULL;
    }
    if (refusal) {
        reply_with_problem(&task->reply, refusal);
        if (task->on_problem) {
            task->on_problem(task, refusal);
        }
    } else if (!task->handler) {
        run_operation(&run, budget);
    } else if (!task->handler(task, budget)) {
        /* The task may be gone already, so worker_end, which adds to its request, is left out. */
        slots_release(pool_slots(run.worker.pool), &run.worker.claim);
        pz_budget_free(budget);
        return;
    }
    int64_t deadline = budget ? pz_budget_deadline(budget) : 0;
    pz_budget_free(budget);
    if (!run.may_stream) {
        task_compress(task, deadline);
    }
    worker_end(&run.worker);
    task_finish(task);
}

void task_start(request_task *task) {
    task->request.body = buffer_text(&task->body);
    task->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    task->pool_task = (pool_task){.run = run_task, .context = task};
    pool_add(task->pool, &task->pool_task);
}

void task_interrupt(request_task *task, interruption why) {
    interrupt_request(&task->request, why);
}

void task_compress(request_task *task, int64_t deadline_ns) {
    buffer *body = &task->reply.body;
    if (!task->may_gzip || body->size < LEAST_TO_GZIP || is_png_reply(&task->reply) ||
        is_turned_away(&task->request)) {
        return;
    }
    bool is_slow = body->size >= SLOW_TO_GZIP;
    if (is_slow && !pool_begin_blocking()) {
        return;
    }
    buffer packed = {.budget = body->budget};
    task->is_gzipped = gzip_text(buffer_text(body), deadline_ns, &packed);
    if (task->is_gzipped) {
        buffer_clear(body);
        *body = packed;
    }
    if (is_slow) {
        pool_end_blocking();
    }
}

void task_finish(request_task *task) {
    pthread_mutex_lock(&task->lock);
    buffer_clear(&task->body);
    if (task->request.interrupted == QUEUE_FULL) {
        reply_with_error(
            &task->reply, OVERLOADED,
            "Every worker is busy with a long search, and the queue is full. Try again shortly.");
    } else if (task->request.interrupted == CLIENT_AT_CAP) {
        reply_with_error(&task->reply, TOO_MANY_REQUESTS,
                         "This API key already has %zu long requests waiting, which is its cap. "
                         "Try again when one has finished.",
                         task->request.max_waiting);
    }
    pthread_mutex_unlock(&task->lock);
    task->on_progress(task, true);
}

bool task_send(request_task *task, pz_text more) {
    pthread_mutex_lock(&task->lock);
    put_bytes(&task->reply.body, more.bytes, more.size);
    bool is_kept = !task->reply.body.failed;
    pthread_mutex_unlock(&task->lock);
    task->on_progress(task, false);
    return is_kept;
}

bool task_has_unsent(request_task *task) {
    pthread_mutex_lock(&task->lock);
    bool has_unsent = task->reply.body.size > 0;
    pthread_mutex_unlock(&task->lock);
    return has_unsent;
}

size_t task_take(request_task *task, char *to, size_t room) {
    pthread_mutex_lock(&task->lock);
    buffer *body = &task->reply.body;
    size_t ready = body->size - task->streamed;
    size_t size = ready < room ? ready : room;
    if (size > 0) {
        memcpy(to, body->bytes + task->streamed, size);
    }
    task->streamed += size;
    if (task->streamed == body->size) {
        task->streamed = body->size = 0;
    }
    pthread_mutex_unlock(&task->lock);
    return size;
}
