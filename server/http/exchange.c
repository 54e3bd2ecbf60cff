/* The life of an exchange: opening it, running its task, and logging it at its end. */
#include "http/exchange.h"

#include <stdlib.h>

#include "api/puzzle.h"

static void copy_truncated(char *to, size_t room, const char *text) {
    size_t size = strnlen(text, room - 1);
    memcpy(to, text, size);
    to[size] = '\0';
}

static bool is_valid_request_id(const char *id) {
    size_t size = 0;
    while (id[size] >= ' ' && id[size] < 0x7F) {
        size++;
    }
    return size > 0 && size <= MAX_REQUEST_ID && !id[size];
}

static void choose_request_id(exchange *x) {
    const char *given = x->received.request_id;
    if (given && is_valid_request_id(given)) {
        copy_truncated(x->id, sizeof x->id, given);
        return;
    }
    uint64_t number = x->server->next_request_id++;
    for (size_t i = 0; i < 16; i++, number <<= 4) {
        x->id[i] = "0123456789abcdef"[number >> 60];
    }
}

/* The only function here that runs on a worker's thread. */
static void on_task_progress(request_task *task, bool is_done) {
    exchange *x = (exchange *)task;
    post_update(&x->server->updates, &x->update, is_done, pool_has_queued_tasks(task->pool));
}

/* An exchange is too large for malloc's fast paths, so the server keeps a few for reuse. */
static exchange *allocate_exchange(server *s) {
    return s->spare_count > 0 ? s->spare_exchanges[--s->spare_count] : malloc(sizeof(exchange));
}

static void release_exchange(server *s, exchange *x) {
    if (s->spare_count < MAX_SPARE_EXCHANGES) {
        s->spare_exchanges[s->spare_count++] = x;
    } else {
        free(x);
    }
}

void expect_client(exchange *x) {
    start_client_timeout(&x->server->connections, x->connection, x->server->turn.started_ns);
}

/* The exchange itself is not charged to the memory pool, so that the probes answer when it is full.
 */
exchange *open_exchange(server *s, struct MHD_Connection *mhd, const char *method,
                        const char *path) {
    connection *c =
        MHD_get_connection_info(mhd, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    pz_budget *budget = c ? new_budget_in(s->memory) : NULL;
    exchange *x = budget ? allocate_exchange(s) : NULL;
    if (!x) {
        pz_budget_free(budget);
        return NULL;
    }
    *x = (exchange){.task = {.request = {.service = &s->service, .request_id = x->id},
                             .reply = {.body = {.budget = budget}},
                             .body = {.budget = budget},
                             .pool = s->pool,
                             .memory = s->memory,
                             .on_progress = on_task_progress},
                    .update = {.owner = x},
                    .server = s,
                    .mhd = mhd,
                    .connection = c,
                    .started_ns = pz_now_ns()};
    x->received = read_request_headers(mhd, budget);
    if (x->received.content_length) {
        x->declared_size = strtoull(x->received.content_length, NULL, 10);
    }
    copy_truncated(x->method, sizeof x->method, method);
    copy_truncated(x->path, sizeof x->path, path);
    choose_request_id(x);
    s->exchange_count++;
    expect_client(x);
    return x;
}

static route_label route_label_of(const exchange *x) {
    const api_route *route = &x->task.request.route;
    if (!route->operation) {
        return (route_label){"", NULL, x->page ? x->page : "other"};
    }
    return (route_label){"/v1/", route->puzzle ? route->puzzle->name : NULL,
                         route->operation->name};
}

static void log_and_free(exchange *x) {
    request_record record = {.id = x->id,
                             .method = x->method,
                             .path = x->path,
                             .outcome = x->task.reply.outcome,
                             .key_name = x->client[0] ? key_label(x->client) : NULL,
                             .status = x->sent_status,
                             .duration_ns = pz_now_ns() - x->started_ns,
                             .cpu_ns = x->task.request.cpu_ns,
                             .bytes_in = x->bytes_in,
                             .bytes_out = x->bytes_out};
    count_request(x->server->counts, route_label_of(x), &record);
    log_request(x->server->log, &record);
    x->server->exchange_count--;
    pz_budget_free(x->task.body.budget);
    release_exchange(x->server, x);
}

void end_exchange(exchange *x) {
    x->connection->task = NULL;
    expect_client(x);
    x->mhd = NULL;
    if (x->state == WORKING) {
        task_interrupt(&x->task, CLIENT_LEFT);
    } else {
        log_and_free(x);
    }
}

void start_task(exchange *x) {
    x->state = WORKING;
    x->task.request.received_ns = pz_now_ns();
    x->connection->task = &x->task;
    x->connection->deadline_ns = 0;
    x->server->task_count++;
    x->server->turn.has_queued_tasks = true;
    task_start(&x->task);
}

void suspend_exchange(exchange *x) {
    MHD_suspend_connection(x->mhd);
    x->is_suspended = true;
    x->connection->deadline_ns = 0;
}

void wait_for_task(exchange *x) {
    loop_turn *turn = &x->server->turn;
    if (turn->started_ns - x->task.request.received_ns >= SUSPEND_AFTER_MS * NS_PER_MS) {
        suspend_exchange(x);
    } else {
        turn->has_unsuspended_task = true;
    }
}

void on_task_update(void *owner, bool is_done) {
    exchange *x = owner;
    if (is_done) {
        x->state = ANSWERED;
        x->server->task_count--;
    } else {
        x->is_streaming = true;
    }
    if (!x->mhd) {
        if (is_done) {
            log_and_free(x);
        }
        return;
    }
    if (is_done) {
        x->connection->task = NULL;
    }
    if (x->connection->deadline_ns == 0) {
        expect_client(x);
    }
    if (x->is_suspended) {
        x->is_suspended = false;
        MHD_resume_connection(x->mhd);
    }
}

const char *keep_string(exchange *x, const char *text) {
    if (!text) {
        return NULL;
    }
    size_t size = strlen(text) + 1;
    char *copy = pz_budget_resize(x->task.body.budget, NULL, size);
    if (!copy) {
        reply_with_problem(&x->task.reply, &OUT_OF_MEMORY);
        return NULL;
    }
    return memcpy(copy, text, size);
}
