/* The probes. They cost nothing, so the event loop answers them itself, however busy
 * the workers are. */
#include "http/exchange.h"

static void answer_health(exchange *x) {
    answer_with(x, JSON_TYPE, pz_text_of("{\"status\":\"ok\"}\n"));
}

static void answer_readiness(exchange *x) {
    if (x->server->phase == SERVING) {
        answer_health(x);
    } else {
        reply_with_error(&x->errand.reply, SHUTTING_DOWN, "The server is shutting down.");
    }
}

static const struct {
    const char *path;
    void (*answer)(exchange *x);
} PAGES[] = {
    {"/healthz", answer_health},
    {"/readyz", answer_readiness},
};

bool answer_probe(exchange *x, const char *path) {
    for (size_t i = 0; i < sizeof PAGES / sizeof *PAGES; i++) {
        if (strcmp(path, PAGES[i].path) == 0) {
            PAGES[i].answer(x);
            return true;
        }
    }
    return false;
}
