#include "fuzz/exchange.h"

#include <semaphore.h>

#include "api/routes.h"
#include "scheduler/request_task.h"

enum { MAX_LINE = 1024, MAX_OPTIONS = 16 };

typedef struct {
    request_task task;
    sem_t done;
    char line[MAX_LINE];
    const char *method, *path;
    query_option query[MAX_OPTIONS];
} exchange;

static void on_progress(request_task *e, bool done) {
    if (done) {
        sem_post(&((exchange *)e)->done);
    }
}

static void read_query(exchange *x, char *query) {
    api_request *request = &x->task.request;
    request->query = x->query;
    while (query && request->query_count < MAX_OPTIONS) {
        char *value = strsep(&query, "&");
        const char *name = strsep(&value, "=");
        x->query[request->query_count++] = (query_option){name, value ? value : ""};
    }
}

static void read_word(api_request *request, const char *word) {
    request->body_type = strcmp(word, "json") == 0   ? SENT_AS_JSON
                         : strcmp(word, "form") == 0 ? SENT_AS_FORM
                                                     : request->body_type;
    request->format = strcmp(word, "text") == 0     ? REPLY_TEXT
                      : strcmp(word, "ndjson") == 0 ? REPLY_NDJSON
                                                    : request->format;
}

/* The body gets a block of just its size, so that a sanitizer sees any read past its end. */
static bool read_request(exchange *x, pz_text request) {
    const char *line_end = memchr(request.bytes, '\n', request.size);
    size_t line_size = line_end ? (size_t)(line_end - request.bytes) : request.size;
    memcpy(x->line, request.bytes, line_size < MAX_LINE ? line_size : MAX_LINE - 1);
    char *rest = x->line;
    x->method = strsep(&rest, " ");
    char *query = strsep(&rest, " ");
    x->path = query ? strsep(&query, "?") : "";
    read_query(x, query);
    while (rest) {
        read_word(&x->task.request, strsep(&rest, " "));
    }
    buffer *body = &x->task.body;
    size_t size = line_end ? request.size - line_size - 1 : 0;
    if (size > 0 && buffer_resize(body, size)) {
        memcpy(body->bytes, line_end + 1, body->size = size);
    }
    return !body->failed;
}

/* The threads last as long as the process: starting them would take longer than most requests. */
static pool *shared_pool(void) {
    static pool *threads;
    return threads ? threads : (threads = pool_new(2, 2));
}

static void run_exchange(exchange *x, pz_text request) {
    request_task *e = &x->task;
    if (!read_request(x, request)) {
        reply_with_problem(&e->reply, &OUT_OF_MEMORY);
    } else if (api_find_route(x->method, x->path, &e->request.route, &e->reply) &&
               e->request.route.operation) {
        sem_init(&x->done, 0, 0);
        task_start(e);
        pool_wake(e->pool);
        while (sem_wait(&x->done) != 0) {
        }
        sem_destroy(&x->done);
    }
}

test_reply send_request(pz_budget *budget, const api_service *service, pz_memory_pool *memory,
                        pz_text request) {
    exchange x = {.task = {.request = {.service = service, .received_ns = pz_now_ns()},
                           .reply = {.body = {.budget = budget}},
                           .body = {.budget = budget},
                           .pool = shared_pool(),
                           .memory = memory,
                           .on_progress = on_progress}};
    run_exchange(&x, request);
    const api_reply *reply = &x.task.reply;
    return (test_reply){reply->status, reply->content_type, buffer_text(&reply->body)};
}

const json_t *parse_plainly(pz_budget *budget, pz_text text) {
    return parse_document(budget, text, &(json_prescan){0}, &(syntax_error){0});
}
