/* The files that are built into the program: the playground, the API's document and its viewer. */
#include "http/exchange.h"
#include "web/assets.h"

#define WEB_FOLDER "server/web"
#define ASSET_ROUTE "/assets/"

/* The pages may load and call this server alone, and no text of theirs can become markup. */
static const char POLICY[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'";

/* The names hold no version, so a browser that kept a file could mix two releases. */
static const char *const HEADERS[] = {"Content-Security-Policy",
                                      POLICY,
                                      "X-Content-Type-Options",
                                      "nosniff",
                                      "Cache-Control",
                                      "no-cache",
                                      NULL};

static const struct {
    const char *path, *file;
} PAGES[] = {
    {"/", WEB_FOLDER "/index.html"},
    {"/docs", WEB_FOLDER "/docs.html"},
    {"/openapi.yaml", "openapi.yaml"},
};

static const struct {
    const char *ending, *type;
} TYPES[] = {
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".svg", "image/svg+xml"},
    {".yaml", "application/yaml"},
};

static const char *type_of(const char *file) {
    for (size_t i = 0; i < sizeof TYPES / sizeof *TYPES; i++) {
        if (strcmp(strrchr(file, '.'), TYPES[i].ending) == 0) {
            return TYPES[i].type;
        }
    }
    return "application/octet-stream";
}

static const pz_named_text *find_file(const char *folder, const char *name) {
    size_t size = strlen(folder);
    for (const pz_named_text *file = ASSETS; file->name; file++) {
        if (strncmp(file->name, folder, size) == 0 && strcmp(file->name + size, name) == 0) {
            return file;
        }
    }
    return NULL;
}

static const pz_named_text *file_at(const char *path) {
    for (size_t i = 0; i < sizeof PAGES / sizeof *PAGES; i++) {
        if (strcmp(path, PAGES[i].path) == 0) {
            return find_file("", PAGES[i].file);
        }
    }
    bool is_asset = strncmp(path, ASSET_ROUTE, strlen(ASSET_ROUTE)) == 0;
    return is_asset ? find_file(WEB_FOLDER, path) : NULL;
}

bool answer_site(exchange *x, const char *path) {
    const pz_named_text *file = file_at(path);
    if (file) {
        answer_with(x, type_of(file->name), file->content);
        x->headers = HEADERS;
    }
    return file != NULL;
}
