/* The event publisher. It also makes each stream's first read of the store, so that a thousand
 * streams opened at once block no thread of the pool. */
#include "jobs/routes/events.h"

#include <inttypes.h>
#include <nettle/memops.h>
#include <stdlib.h>

#include "api/call.h"
#include "jobs/records/job_report.h"
#include "json/writer.h"

/* Proxies close a connection that is silent for long, so a quiet stream gets a comment line. */
#define HEARTBEAT_NS (15000 * NS_PER_MS)

/* The id of the last event. A client that reconnects with it has seen everything. */
#define DONE_ID "done"

enum {
    /* The `done` event leaves out the result of a larger job, which would hold up other streams. */
    MAX_EVENT_BYTES = 4 << 20,
    CACHED_JOBS = 64
};

struct event_stream {
    request_task *task;
    event_stream *next;
    int64_t event_id;     /* of the last progress event */
    job_state sent_state; /* ANY_JOB_STATE before the first event */
    job_progress sent_progress;
    int64_t next_heartbeat_ns;
};

/* What the store said of a job in the current pass over the streams. */
typedef struct {
    char id[DIGEST_SIZE + 1];
    store_status status;
    job_record record;
} cached_job;

typedef struct {
    job_service *service;
    event_stream *streams; /* those whose replies have begun */
    cached_job cache[CACHED_JOBS];
} publisher;

bool open_event_stream(request_task *task, pz_budget *budget) {
    (void)budget;
    job_service *service = task->request.service->jobs;
    event_stream *stream = pz_budget_resize(task->reply.body.budget, NULL, sizeof *stream);
    if (!stream) {
        reply_with_problem(&task->reply, &OUT_OF_MEMORY);
        return true;
    }
    pthread_mutex_lock(&service->lock);
    bool has_room = service->stream_count < service->setup.max_event_streams;
    if (has_room) {
        *stream =
            (event_stream){.task = task, .next = service->new_streams, .sent_state = ANY_JOB_STATE};
        service->new_streams = stream;
        service->stream_count++;
        pthread_cond_signal(&service->publisher_wake);
    }
    pthread_mutex_unlock(&service->lock);
    if (!has_room) {
        reply_with_error(&task->reply, OVERLOADED,
                         "The server has %zu event streams open, which is its limit. Poll the job "
                         "instead, or try again shortly.",
                         service->setup.max_event_streams);
    }
    return !has_room;
}

static void close_stream(job_service *service, event_stream *stream) {
    pthread_mutex_lock(&service->lock);
    service->stream_count--;
    pthread_mutex_unlock(&service->lock);
    task_finish(stream->task);
}

static void clear_cache(publisher *p) {
    for (size_t i = 0; i < CACHED_JOBS; i++) {
        p->cache[i].id[0] = '\0';
    }
}

static bool has_token_of(const api_request *request, const job_record *job) {
    for (size_t i = 0; i < request->query_count; i++) {
        const query_option *option = &request->query[i];
        if (strcmp(option->name, "token") == 0) {
            return is_digest(option->value) &&
                   memeql_sec(option->value, job->events_token.text, DIGEST_SIZE);
        }
    }
    return false;
}

/* Many streams of one job share one read of the store. Ids are random, so their digits hash well.
 */
static store_status read_job(publisher *p, const api_request *request, job_record *record) {
    const char *id = request->route.id;
    if (!is_digest(id)) {
        return STORE_MISSING;
    }
    cached_job *entry = &p->cache[strtoul(id + DIGEST_SIZE - 4, NULL, 16) % CACHED_JOBS];
    if (strcmp(entry->id, id) != 0) {
        memcpy(entry->id, id, sizeof entry->id);
        entry->status = store_get_job(p->service->store, id, &entry->record);
    }
    if (entry->status != STORE_OK) {
        return entry->status;
    }
    if (!has_token_of(request, &entry->record) &&
        !is_open_to(p->service, &entry->record, request)) {
        return STORE_MISSING;
    }
    *record = entry->record;
    return STORE_OK;
}

static bool has_changed(const event_stream *stream, const job_record *job) {
    const job_progress *sent = &stream->sent_progress;
    const job_progress *now = &job->progress;
    return stream->sent_state != job->state || sent->cost != now->cost ||
           sent->lower_bound != now->lower_bound || sent->expanded != now->expanded ||
           sent->items_done != now->items_done;
}

static void write_progress_event(event_stream *stream, const job_record *job, buffer *out) {
    put_format(out, "id: %" PRId64 "\nevent: progress\ndata: {", ++stream->event_id);
    json_add_string(out, "state", job_state_name(job->state));
    write_progress(out, job);
    put(out, "}\n\n");
    stream->sent_state = job->state;
    stream->sent_progress = job->progress;
}

/* Writes nothing unless it returns STORE_OK. */
static store_status write_done_event(job_service *service, const job_record *job, buffer *out) {
    size_t size_before = out->size;
    put(out, "id: " DONE_ID "\nevent: done\ndata: ");
    store_status status = write_job(service, job, job->bytes <= MAX_EVENT_BYTES, out);
    put(out, "\n\n");
    if (status != STORE_OK) {
        out->size = size_before;
    }
    return status;
}

static bool may_pass(const job_service *service, store_status status) {
    return status != STORE_OK && status != STORE_MISSING &&
           !is_store_off(service->setup.store.address);
}

/* Sets the reply's status and writes the first events. Returns whether the stream stays open. An
 * error status would end an EventSource for good, so while the store is away the stream begins with
 * a comment, and waits. */
static bool start_stream(publisher *p, event_stream *stream) {
    const api_request *request = &stream->task->request;
    api_reply *reply = &stream->task->reply;
    const char *last_id = request->last_event_id ? request->last_event_id : "";
    job_record job = {0};
    store_status status = read_job(p, request, &job);
    bool is_over = status == STORE_OK && is_final_state(job.state);
    if ((is_over || may_pass(p->service, status)) && strcmp(last_id, DONE_ID) == 0) {
        reply->status = 204; /* which tells an EventSource not to connect again */
        return false;
    }
    reply->status = 200;
    reply->content_type = EVENTS_TYPE;
    stream->event_id = strlen(last_id) < 15 ? llabs(strtoll(last_id, NULL, 10)) : 0;
    stream->next_heartbeat_ns = pz_now_ns() + HEARTBEAT_NS;
    if (status == STORE_OK) {
        write_progress_event(stream, &job, &reply->body);
    }
    if (is_over) {
        status = write_done_event(p->service, &job, &reply->body);
    }
    if (may_pass(p->service, status)) {
        put(&reply->body, ": waiting for the job store\n\n");
    } else if (status != STORE_OK) {
        reply_with_store_failure(p->service, status, request->route.id, reply);
    }
    if (reply->body.failed) {
        reply_with_problem(reply, &OUT_OF_MEMORY);
    }
    bool has_sent_all = is_over && status == STORE_OK;
    return reply->status == 200 && !has_sent_all && !request->wants_only_head;
}

static void start_streams(publisher *p, event_stream *stream) {
    clear_cache(p);
    while (stream) {
        event_stream *next = stream->next;
        if (start_stream(p, stream)) {
            stream->next = p->streams;
            p->streams = stream;
            stream->task->on_progress(stream->task, false);
        } else {
            close_stream(p->service, stream);
        }
        stream = next;
    }
}

/* Writes the events that are due, and returns whether more may follow. A client that has not read
 * the last progress event skips this one, and while the store is down there are none. */
static bool write_due_events(publisher *p, event_stream *stream, buffer *out) {
    job_record job = {0};
    store_status status = read_job(p, &stream->task->request, &job);
    bool is_over = status == STORE_OK && is_final_state(job.state);
    bool may_write = is_over || !task_has_unsent(stream->task);
    if (may_write && status == STORE_OK && has_changed(stream, &job)) {
        write_progress_event(stream, &job, out);
    } else if (may_write && pz_now_ns() >= stream->next_heartbeat_ns) {
        put(out, ":\n\n");
    }
    if (is_over) {
        status = write_done_event(p->service, &job, out);
        return status != STORE_OK && status != STORE_MISSING;
    }
    return status != STORE_MISSING;
}

/* Returns whether the stream stays open. One that lacks memory ends, and the client reconnects. */
static bool update_stream(publisher *p, event_stream *stream) {
    buffer events = {.budget = new_budget_in(p->service->setup.memory)};
    if (!events.budget) {
        return false;
    }
    bool stays_open = write_due_events(p, stream, &events) && !events.failed;
    if (events.size > 0 && !events.failed) {
        stays_open = task_send(stream->task, buffer_text(&events)) && stays_open;
        stream->next_heartbeat_ns = pz_now_ns() + HEARTBEAT_NS;
    }
    pz_budget_free(events.budget);
    return stays_open;
}

static void update_streams(publisher *p, bool closes_all) {
    clear_cache(p);
    for (event_stream **link = &p->streams; *link;) {
        event_stream *stream = *link;
        if (!closes_all && !stream->task->request.interrupted && update_stream(p, stream)) {
            link = &stream->next;
        } else {
            *link = stream->next;
            close_stream(p->service, stream);
        }
    }
}

void *publish_events(void *argument) {
    job_service *service = argument;
    publisher p = {.service = service};
    int64_t next_update_ns = 0;
    pthread_mutex_lock(&service->lock);
    while (!service->is_closing) {
        event_stream *new_streams = service->new_streams;
        service->new_streams = NULL;
        bool closes_all = service->ends_streams;
        pthread_mutex_unlock(&service->lock);
        start_streams(&p, new_streams);
        int64_t started = pz_now_ns();
        if (closes_all || started >= next_update_ns) {
            update_streams(&p, closes_all);
            /* Resting as long as the pass took leaves half of the store's time to others. */
            next_update_ns = 2 * pz_now_ns() - started + POLL_INTERVAL_NS;
        }
        pthread_mutex_lock(&service->lock);
        if (service->new_streams || service->is_closing) {
            continue;
        }
        if (p.streams) {
            wait_until(&service->publisher_wake, &service->lock, next_update_ns);
        } else {
            pthread_cond_wait(&service->publisher_wake, &service->lock);
        }
    }
    pthread_mutex_unlock(&service->lock);
    return NULL;
}
