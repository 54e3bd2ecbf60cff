#include "http/exchange.h"

#include <stdlib.h>
#include <strings.h>
#include <sys/eventfd.h>

#include "http/metrics.h"

/* Many clients read no reply until they have sent all. So a body that is refused is read and thrown
 * away, unless it is this far over the limit. */
enum { DISCARD_MARGIN = 256 << 20, SMALL_BODY = 256 << 10 };

static void copy_start(char *to, size_t room, const char *text) {
    size_t size = strnlen(text, room - 1);
    memcpy(to, text, size);
    to[size] = '\0';
}

static bool is_fit_id(const char *id) {
    size_t size = 0;
    while (id[size] >= ' ' && id[size] < 0x7F) {
        size++;
    }
    return size > 0 && size <= MAX_ID_SIZE && !id[size];
}

static void choose_id(exchange *x) {
    const char *given = header_of(x, "X-Request-Id");
    if (given && is_fit_id(given)) {
        copy_start(x->id, sizeof x->id, given);
        return;
    }
    uint64_t number = x->server->next_id++;
    for (size_t i = 0; i < 16; i++, number <<= 4) {
        x->id[i] = "0123456789abcdef"[number >> 60];
    }
}

static void post_news(request_task *e, bool done) {
    exchange *x = (exchange *)e;
    server *s = x->server;
    pthread_mutex_lock(&s->news_lock);
    bool is_first = !s->news;
    x->task_done = done;
    if (!x->in_news) {
        x->in_news = true;
        x->next_news = s->news;
        s->news = x;
    }
    pthread_mutex_unlock(&s->news_lock);
    if (is_first) {
        eventfd_write(s->news_fd, 1);
    }
}

/* The exchange itself is not charged to the pool, or a full pool would silence the probes. */
static exchange *open_exchange(server *s, struct MHD_Connection *connection, const char *path,
                               const char *method) {
    client *c =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    pz_budget *budget = c ? new_budget_in(s->memory) : NULL;
    exchange *x = budget ? malloc(sizeof *x) : NULL;
    if (!x) {
        pz_budget_free(budget);
        return NULL;
    }
    *x = (exchange){.task = {.request = {.service = &s->service},
                             .reply = {.body = {.budget = budget}},
                             .body = {.budget = budget},
                             .pool = s->pool,
                             .memory = s->memory,
                             .on_progress = post_news},
                    .server = s,
                    .connection = connection,
                    .client = c,
                    .started_ns = pz_now_ns()};
    copy_start(x->method, sizeof x->method, method);
    copy_start(x->path, sizeof x->path, path);
    choose_id(x);
    s->exchange_count++;
    expect_from_client(s, c);
    return c->exchange = x;
}

static void close_exchange(exchange *x) {
    int64_t duration_ns = pz_now_ns() - x->started_ns;
    count_request(x->server->metrics, x, duration_ns);
    log_request(x->server->log, &(request_record){.id = x->id,
                                                  .method = x->method,
                                                  .path = x->path,
                                                  .outcome = x->task.reply.outcome,
                                                  .status = x->sent_status,
                                                  .duration_ns = duration_ns,
                                                  .bytes_in = x->bytes_in,
                                                  .bytes_out = x->bytes_out});
    x->server->exchange_count--;
    pz_budget_free(x->task.body.budget);
    free(x);
}

static uint64_t discard_limit(const exchange *x) {
    return (uint64_t)x->server->service.max_body_bytes + DISCARD_MARGIN;
}

static bool must_answer_at_once(const exchange *x) {
    const char *expect = header_of(x, MHD_HTTP_HEADER_EXPECT);
    return x->has_reply &&
           (x->task.reply.status == MHD_HTTP_BAD_REQUEST || x->declared_size > discard_limit(x) ||
            (expect && strcasecmp(expect, "100-continue") == 0 &&
             x->task.reply.status >= MHD_HTTP_BAD_REQUEST));
}

/* Memory is taken as the bytes come, not as they are promised. */
static void keep_upload(exchange *x, const char *bytes, size_t size) {
    buffer *body = &x->task.body;
    if (body->size + size >= body->capacity) {
        uint64_t wanted = 2 * (body->size + size) + SMALL_BODY / 2;
        uint64_t most = x->declared_size ? x->declared_size : x->server->service.max_body_bytes;
        buffer_resize(body, (size_t)(wanted < most ? wanted : most) + 1);
    }
    put_bytes(body, bytes, size);
    if (body->failed) {
        buffer_clear(body);
        reply_with_problem(&x->task.reply, &OUT_OF_MEMORY);
        x->has_reply = true;
    }
}

static enum MHD_Result take_upload(exchange *x, const char *bytes, size_t *size) {
    x->bytes_in += *size;
    if (!x->has_reply && x->bytes_in > x->server->service.max_body_bytes) {
        buffer_clear(&x->task.body);
        refuse_large_body(x);
    }
    if (!x->has_reply) {
        keep_upload(x, bytes, *size);
    }
    *size = 0;
    return x->bytes_in > discard_limit(x) ? MHD_NO : MHD_YES;
}

void suspend(exchange *x) {
    MHD_suspend_connection(x->connection);
    x->suspended = true;
    x->client->deadline_ns = 0;
}

static void start_work(exchange *x) {
    x->task.request.received_ns = pz_now_ns();
    x->working = x->has_reply = true;
    x->server->working_count++;
    x->server->has_new_work = true;
    suspend(x);
    task_start(&x->task);
}

/* libmicrohttpd calls it with the head, with each piece of the body, at the body's end, and again
 * after a resume. A reply to the first call would close the connection. */
enum MHD_Result on_request(void *self, struct MHD_Connection *connection, const char *path,
                           const char *method, const char *version, const char *upload,
                           size_t *upload_size, void **context) {
    (void)version;
    exchange *x = *context;
    if (!x) {
        if (!(*context = x = open_exchange(self, connection, path, method))) {
            return MHD_NO;
        }
        read_head(x, path, method);
        return must_answer_at_once(x) ? send_reply(x) : MHD_YES;
    }
    if (*upload_size > 0) {
        return take_upload(x, upload, upload_size);
    }
    if (x->has_reply) {
        return send_reply(x);
    }
    start_work(x);
    return MHD_YES;
}

void on_request_over(void *self, struct MHD_Connection *connection, void **context,
                     enum MHD_RequestTerminationCode why) {
    (void)connection;
    (void)why;
    exchange *x = *context;
    if (!x) {
        return;
    }
    *context = NULL;
    x->client->exchange = NULL;
    expect_from_client(self, x->client);
    x->connection = NULL;
    if (x->working) {
        task_interrupt(&x->task, CLIENT_LEFT);
    } else {
        close_exchange(x);
    }
}

static void act_on_news(exchange *x, bool done) {
    x->working = !done;
    x->streaming = x->streaming || !done;
    x->server->working_count -= done;
    if (x->suspended) {
        x->suspended = false;
        expect_from_client(x->server, x->client);
        MHD_resume_connection(x->connection);
    } else if (done && !x->connection) {
        close_exchange(x);
    }
}

void deliver_news(server *s) {
    pthread_mutex_lock(&s->news_lock);
    exchange *next = s->news;
    s->news = NULL;
    while (next) {
        exchange *x = next;
        next = x->next_news;
        x->in_news = false;
        bool done = x->task_done;
        pthread_mutex_unlock(&s->news_lock);
        act_on_news(x, done);
        pthread_mutex_lock(&s->news_lock);
    }
    pthread_mutex_unlock(&s->news_lock);
}
