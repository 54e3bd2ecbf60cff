#include "work/errand.h"

#include "api/routes.h"
#include "work/shift.h"

void errand_finish(errand *e) {
    pthread_mutex_lock(&e->lock);
    buffer_clear(&e->body);
    if (e->request.interrupted == NO_ROOM_TO_WAIT) {
        reply_with_error(
            &e->reply, OVERLOADED,
            "Every worker is busy with a long search, and the queue is full. Try again shortly.");
    }
    pthread_mutex_unlock(&e->lock);
    e->on_news(e, true);
}

static void run_alone(void *self, worker *w) {
    errand *e = self;
    shift s = {.errand = e, .worker = w};
    pz_budget *budget = shift_new_budget(&s);
    if (budget) {
        api_answer(&e->request, budget, &e->reply);
    } else {
        reply_with_problem(&e->reply, &OUT_OF_MEMORY);
    }
    pz_budget_free(budget);
    errand_finish(e);
}

void errand_start(errand *e) {
    e->request.body = buffer_text(&e->body);
    e->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    e->task = (pool_task){.run = e->request.route.operation == &BATCH ? run_batch : run_alone,
                          .context = e};
    pool_add(e->pool, &e->task);
}

void errand_interrupt(errand *e, interruption why) {
    interruption none = NOT_INTERRUPTED;
    atomic_compare_exchange_strong(&e->request.interrupted, &none, why);
}

size_t errand_take(errand *e, char *to, size_t room) {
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
