/* One thread, the herald, asks the store after every job that is listened to. So a stream costs no
 * thread, and works whichever server runs its job. */
#include "jobs/events.h"

#include "jobs/job_report.h"
#include "jobs/job_service.h"
#include "json/writer.h"

/* Proxies close a connection that is silent for long. */
#define HEARTBEAT_NS (15000 * NS_PER_MS)

/* A larger result is not for one line of a stream, nor for the one thread that feeds them all. */
enum { MAX_EVENT_BYTES = 4 << 20 };

struct listener {
    request_task *task;
    listener *next;
    job_record last_sent;
    int64_t heartbeat_ns;
};

static bool is_news(const job_record *old, const job_record *now) {
    const job_progress *a = &old->progress;
    const job_progress *b = &now->progress;
    return state_of(old) != state_of(now) || a->cost != b->cost ||
           a->lower_bound != b->lower_bound || a->expanded != b->expanded ||
           a->items_done != b->items_done;
}

static void write_progress_event(buffer *out, const job_record *record) {
    put(out, "event: progress\ndata: {");
    json_add_string(out, "state", state_of(record));
    write_progress(out, record);
    put(out, "}\n\n");
}

static store_status write_done_event(jobs *j, pz_budget *budget, const char *id,
                                     const job_record *record, buffer *out) {
    put(out, "event: done\ndata: ");
    store_status status = write_job(j, budget, id, record, record->bytes <= MAX_EVENT_BYTES, out);
    put(out, "\n\n");
    return status;
}

static bool pass_to_herald(jobs *j, request_task *e, const job_record *record) {
    listener *l = pz_budget_resize(e->reply.body.budget, NULL, sizeof *l);
    if (l) {
        e->on_progress(e, false);
        pthread_mutex_lock(&j->lock);
        *l = (listener){e, j->new_listeners, *record, pz_now_ns() + HEARTBEAT_NS};
        j->new_listeners = l;
        pthread_cond_signal(&j->herald_wake);
        pthread_mutex_unlock(&j->lock);
    }
    return l != NULL;
}

bool open_stream(request_task *e, pz_budget *budget) {
    jobs *j = e->request.service->jobs;
    const char *id = e->request.route.id;
    buffer *out = &e->reply.body;
    job_record record = {0};
    store_status status = look_up_job(j, id, &record);
    e->reply.status = 200;
    e->reply.content_type = EVENTS_TYPE;
    write_progress_event(out, &record);
    if (status == STORE_OK && is_over(&record)) {
        status = write_done_event(j, budget, id, &record, out);
    } else if (status == STORE_OK && !out->failed && !e->request.wants_only_head) {
        if (pass_to_herald(j, e, &record)) {
            return false;
        }
        out->failed = true;
    }
    if (status != STORE_OK) {
        reply_with_job_trouble(j, status, id, &e->reply);
    } else if (out->failed) {
        reply_with_problem(&e->reply, &OUT_OF_MEMORY);
    }
    return true;
}

/* Writes what there is to tell. False if nothing will follow it. A client that is behind with its
 * reading misses progress, and while the store is down there is none. */
static bool write_news(jobs *j, listener *l, buffer *out) {
    const char *id = l->task->request.route.id;
    job_record record = {0};
    store_status status = look_up_job(j, id, &record);
    bool ends = status == STORE_OK && is_over(&record);
    bool may_write = ends || !task_has_unsent(l->task);
    if (may_write && status == STORE_OK && is_news(&l->last_sent, &record)) {
        write_progress_event(out, &record);
        l->last_sent = record;
    } else if (may_write && pz_now_ns() >= l->heartbeat_ns) {
        put(out, ":\n\n");
    }
    size_t before = out->size;
    if (ends && (status = write_done_event(j, out->budget, id, &record, out)) != STORE_OK) {
        out->size = before;
    }
    return status != STORE_MISSING && !(ends && status == STORE_OK);
}

/* A stream that lacks memory just ends, and an EventSource then connects again. */
static bool feed(jobs *j, listener *l) {
    buffer news = {.budget = new_budget_in(j->setup.memory)};
    if (!news.budget) {
        return false;
    }
    bool goes_on = write_news(j, l, &news) && !news.failed;
    if (news.size > 0 && !news.failed) {
        goes_on = task_send(l->task, buffer_text(&news)) && goes_on;
        l->heartbeat_ns = pz_now_ns() + HEARTBEAT_NS;
    }
    pz_budget_free(news.budget);
    return goes_on;
}

static void feed_all(jobs *j, listener **list, bool ends_all) {
    while (*list) {
        listener *l = *list;
        if (!ends_all && !l->task->request.interrupted && feed(j, l)) {
            list = &l->next;
        } else {
            *list = l->next;
            task_finish(l->task);
        }
    }
}

void *feed_streams(void *self) {
    jobs *j = self;
    listener *listeners = NULL;
    pthread_mutex_lock(&j->lock);
    while (!j->is_closing) {
        for (listener *l = j->new_listeners; l; l = j->new_listeners) {
            j->new_listeners = l->next;
            l->next = listeners;
            listeners = l;
        }
        if (!listeners) {
            pthread_cond_wait(&j->herald_wake, &j->lock);
            continue;
        }
        bool ends_all = j->ends_streams;
        pthread_mutex_unlock(&j->lock);
        int64_t started = pz_now_ns();
        feed_all(j, &listeners, ends_all);
        /* However many listen, it leaves half of the store's time to others. */
        sleep_ns(ends_all ? 0 : TICK_NS + pz_now_ns() - started);
        pthread_mutex_lock(&j->lock);
    }
    pthread_mutex_unlock(&j->lock);
    return NULL;
}
