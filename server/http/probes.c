/* The three paths that the event loop answers for operators, and what each replies. */
#include "http/probes.h"

#include "http/authorization.h"
#include "http/metrics.h"

static void answer_health(exchange *x) {
    answer_with(x, JSON_TYPE, pz_text_of("{\"status\":\"ok\"}\n"));
}

static void answer_readiness(exchange *x) {
    if (x->server->phase == SERVING) {
        answer_health(x);
    } else {
        reply_with_error(&x->task.reply, SHUTTING_DOWN, "The server is shutting down.");
    }
}

/* The page is not charged to the memory pool, since it is wanted most when that is full. */
static void answer_metrics(exchange *x) {
    api_reply *reply = &x->task.reply;
    pz_budget_draw_on(reply->body.budget, NULL);
    answer_with(x, METRICS_TYPE, (pz_text){0});
    write_metrics(&reply->body, x->server);
    if (may_see_key_metrics(x)) {
        write_key_counts(&reply->body, x->server->counts);
    }
    if (reply->body.failed) {
        reply_with_problem(reply, &OUT_OF_MEMORY);
    }
}

static const struct {
    const char *path;
    void (*answer)(exchange *x);
} PAGES[] = {
    {"/healthz", answer_health},
    {"/readyz", answer_readiness},
    {"/metrics", answer_metrics},
};

bool answer_probe(exchange *x, const char *path) {
    for (size_t i = 0; i < sizeof PAGES / sizeof *PAGES; i++) {
        if (strcmp(path, PAGES[i].path) == 0) {
            x->page = PAGES[i].path;
            PAGES[i].answer(x);
            return true;
        }
    }
    return false;
}
