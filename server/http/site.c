/* Serves the files that are built into the program: the playground at /, the API reference at
 * /docs, their assets, and openapi.yaml. */
#include "http/site.h"

#include "web/assets.h"

#define WEB_FOLDER "server/web"
#define ASSET_ROUTE "/assets/"
#define EXAMPLES_ROUTE "/assets/examples/"
#define VIEWER_ROUTE "/assets/rapidoc/"

/* The content security policy of every page: it may load from and call this server alone, and no
 * script may turn a string into markup without a Trusted Types policy. */
#define COMMON_POLICY                                                                              \
    "default-src 'none'; script-src 'self'; connect-src 'self'; base-uri 'none'; "                 \
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; "

/* File names hold no version, so a browser must not reuse a file that may be of another release. */
#define COMMON_HEADERS "X-Content-Type-Options", "nosniff", "Cache-Control", "no-cache"

static const char POLICY[] = COMMON_POLICY "style-src 'self'; img-src 'self'";
static const char *const HEADERS[] = {"Content-Security-Policy", POLICY, COMMON_HEADERS, NULL};

/* The OpenAPI viewer sets inline styles, and shows pictures from replies. */
static const char DOCS_POLICY[] =
    COMMON_POLICY "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:";
static const char *const DOCS_HEADERS[] = {"Content-Security-Policy", DOCS_POLICY, COMMON_HEADERS,
                                           NULL};

/* The page's links are relative, so it can't be served at /docs/ itself. The redirect is relative
 * too, which keeps any prefix that a proxy has added. */
static const char *const REDIRECT_TO_DOCS[] = {"Location", "../docs", NULL};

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
    {".html", "text/html; charset=utf-8"},     {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"}, {".svg", "image/svg+xml"},
    {".txt", "text/plain; charset=utf-8"},     {".yaml", "application/yaml"},
};

static const char *type_of(const char *file) {
    for (size_t i = 0; i < sizeof TYPES / sizeof *TYPES; i++) {
        if (strcmp(strrchr(file, '.'), TYPES[i].ending) == 0) {
            return TYPES[i].type;
        }
    }
    return "application/octet-stream";
}

/* Finds the file whose name is `folder` followed by `name`, or returns NULL. */
static const pz_named_text *find_file(const pz_named_text *files, const char *folder,
                                      const char *name) {
    size_t size = strlen(folder);
    for (const pz_named_text *file = files; file->name; file++) {
        if (strncmp(file->name, folder, size) == 0 && strcmp(file->name + size, name) == 0) {
            return file;
        }
    }
    return NULL;
}

static const pz_named_text *file_at(const char *path) {
    for (size_t i = 0; i < sizeof PAGES / sizeof *PAGES; i++) {
        if (strcmp(path, PAGES[i].path) == 0) {
            return find_file(ASSETS, "", PAGES[i].file);
        }
    }
    if (strncmp(path, VIEWER_ROUTE, strlen(VIEWER_ROUTE)) == 0) {
        return find_file(OPENAPI_VIEWER_FILES, "", path + strlen(VIEWER_ROUTE));
    }
    if (strncmp(path, EXAMPLES_ROUTE, strlen(EXAMPLES_ROUTE)) == 0) {
        return find_file(ASSETS, "examples/", path + strlen(EXAMPLES_ROUTE));
    }
    bool is_asset = strncmp(path, ASSET_ROUTE, strlen(ASSET_ROUTE)) == 0;
    return is_asset ? find_file(ASSETS, WEB_FOLDER, path) : NULL;
}

bool answer_site(exchange *x, const char *path) {
    if (strcmp(path, "/docs/") == 0) {
        answer_with(x, type_of(".txt"), (pz_text){"", 0});
        x->task.reply.status = MHD_HTTP_PERMANENT_REDIRECT;
        x->headers = REDIRECT_TO_DOCS;
        return true;
    }
    const pz_named_text *file = file_at(path);
    if (file) {
        answer_with(x, type_of(file->name), file->content);
        x->headers = strcmp(path, "/docs") == 0 ? DOCS_HEADERS : HEADERS;
    }
    return file != NULL;
}
