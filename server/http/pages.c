/* The routes outside /v1/. They cost nothing, so the event loop answers them itself, however busy
 * the workers are. */
#include "http/exchange.h"
#include "web/assets.h"

static void answer_with(exchange *x, const char *type, pz_text body) {
    x->errand.reply.status = MHD_HTTP_OK;
    x->errand.reply.content_type = type;
    x->fixed_body = body;
}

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

static void answer_spec(exchange *x) {
    for (const pz_named_text *a = ASSETS; a->name; a++) {
        if (strcmp(a->name, "openapi.yaml") == 0) {
            answer_with(x, "application/yaml", a->content);
        }
    }
}

static const struct {
    const char *path;
    void (*answer)(exchange *x);
} PAGES[] = {
    {"/healthz", answer_health},
    {"/readyz", answer_readiness},
    {"/openapi.yaml", answer_spec},
};

bool answer_page(exchange *x, const char *path) {
    for (size_t i = 0; i < sizeof PAGES / sizeof *PAGES; i++) {
        if (strcmp(path, PAGES[i].path) == 0) {
            PAGES[i].answer(x);
            return true;
        }
    }
    return false;
}
