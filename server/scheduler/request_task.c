#include "scheduler/request_task.h"

#include "api/routes.h"
#include "base/gzip.h"
#include "scheduler/worker_context.h"

/* This much takes longer to compress than work in the short lane may. */
enum { LONG_TO_GZIP = 256 << 10 };

void task_compress(request_task *e, int64_t deadline_ns) {
    buffer *body = &e->reply.body;
    bool is_long = body->size >= LONG_TO_GZIP;
    if (!e->may_gzip || body->size < LEAST_TO_GZIP || e->request.interrupted == QUEUE_FULL ||
        (is_long && !pool_begin_blocking())) {
        return;
    }
    buffer packed = {.budget = body->budget};
    e->is_gzipped = gzip_text(buffer_text(body), deadline_ns, &packed);
    if (e->is_gzipped) {
        buffer_clear(body);
        *body = packed;
    }
    if (is_long) {
        pool_end_blocking();
    }
}

void task_finish(request_task *e) {
    pthread_mutex_lock(&e->lock);
    buffer_clear(&e->body);
    if (e->request.interrupted == QUEUE_FULL) {
        reply_with_error(
            &e->reply, OVERLOADED,
            "Every worker is busy with a long search, and the queue is full. Try again shortly.");
    }
    pthread_mutex_unlock(&e->lock);
    e->on_progress(e, true);
}

static void run_alone(void *self, worker *w) {
    request_task *e = self;
    shift s = {.task = e, .worker = w};
    pz_budget *budget = shift_new_budget(&s);
    bool is_answered = true;
    if (!budget) {
        reply_with_problem(&e->reply, &OUT_OF_MEMORY);
    } else if (e->handler) {
        is_answered = e->handler(e, budget);
    } else {
        api_answer(&e->request, budget, &e->reply);
    }
    int64_t deadline = budget ? pz_budget_deadline(budget) : 0;
    pz_budget_free(budget);
    if (is_answered) {
        task_compress(e, deadline);
        task_finish(e);
    }
}

void task_start(request_task *e) {
    e->request.body = buffer_text(&e->body);
    e->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    bool is_batch = e->request.route.operation == &BATCH && !e->handler;
    e->pool_task = (pool_task){.run = is_batch ? run_batch : run_alone, .context = e};
    pool_add(e->pool, &e->pool_task);
}

void task_interrupt(request_task *e, interruption why) {
    interruption none = NOT_INTERRUPTED;
    atomic_compare_exchange_strong(&e->request.interrupted, &none, why);
}

bool task_send(request_task *e, pz_text more) {
    pthread_mutex_lock(&e->lock);
    put_bytes(&e->reply.body, more.bytes, more.size);
    bool is_kept = !e->reply.body.failed;
    pthread_mutex_unlock(&e->lock);
    e->on_progress(e, false);
    return is_kept;
}

bool task_has_unsent(request_task *e) {
    pthread_mutex_lock(&e->lock);
    bool has_unsent = e->reply.body.size > 0;
    pthread_mutex_unlock(&e->lock);
    return has_unsent;
}

size_t task_take(request_task *e, char *to, size_t room) {
    pthread_mutex_lock(&e->lock);
    buffer *lines = &e->reply.body;
    size_t size = lines->size - e->streamed < room ? lines->size - e->streamed : room;
    if (size > 0) {
        memcpy(to, lines->bytes + e->streamed, size);
    }
    e->streamed += size;
    if (e->streamed == lines->size) {
        e->streamed = lines->size = 0;
    }
    pthread_mutex_unlock(&e->lock);
    return size;
}
