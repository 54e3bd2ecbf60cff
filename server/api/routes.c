#include "api/routes.h"

#include <stdio.h>
#include <stdlib.h>

#include "api/batch.h"
#include "api/fields.h"

/* What follows `part` and a slash, or the empty end of the path; NULL if it does not start so. */
static const char *after(const char *path, const char *part) {
    size_t size = strlen(part);
    if (!path || strncmp(path, part, size) != 0 || (path[size] != '/' && path[size] != '\0')) {
        return NULL;
    }
    return path + size + (path[size] == '/');
}

static bool ends_with(const char *path, const char *part) {
    const char *rest = after(path, part);
    return rest && !*rest;
}

/* A name may hold "{n}" for a number, or "{id}" for any word. */
static bool is_named(const char *path, const char *name, api_route *route) {
    size_t fixed = strcspn(name, "{");
    if (!name[fixed] || strncmp(path, name, fixed) != 0) {
        return ends_with(path, name);
    }
    const char *word = path + fixed;
    size_t size = name[fixed + 1] == 'n' ? strspn(word, "0123456789") : strcspn(word, "/");
    route->number = size < 10 ? (int)strtol(word, NULL, 10) : INT32_MAX;
    (void)snprintf(route->id, sizeof route->id, "%.*s", (int)size, word);
    return size > 0 && strcmp(word + size, strchr(name, '}') + 1) == 0;
}

static void explain_missing(const char *path, const puzzle_descriptor *puzzle, api_reply *reply) {
    buffer choices = {.budget = reply->body.budget};
    for (size_t i = 0; puzzle ? operation_of(puzzle, i) != NULL : PUZZLES[i] != NULL; i++) {
        const operation *op = puzzle ? operation_of(puzzle, i) : &SOLVE;
        if (strcmp(op->method, "DELETE") != 0) {
            put_format(&choices, "%s/v1/%s/%s", i ? ", " : "", (puzzle ? puzzle : PUZZLES[i])->name,
                       op->name);
        }
    }
    reply_with_error(reply, NOT_FOUND, "There is nothing at %.*s. Try %s.", MAX_QUOTED, path,
                     buffer_string(&choices) ? choices.bytes : "/v1/puzzles");
}

static void consider(const operation *op, const char *method, api_route *route) {
    bool is_get = strcmp(op->method, "GET") == 0;
    route->methods |= is_get                            ? ALLOWS_GET
                      : strcmp(op->method, "POST") == 0 ? ALLOWS_POST
                                                        : ALLOWS_DELETE;
    route->operation = strcmp(op->method, method) == 0 || (is_get && strcmp(method, "HEAD") == 0)
                           ? op
                           : route->operation;
}

bool api_find_among(const operation *const *operations, const char *method, const char *path,
                    api_route *route) {
    const char *rest = after(path, "/v1");
    *route = (api_route){0};
    for (; rest && *operations && !route->operation; operations++) {
        if (is_named(rest, (*operations)->name, route)) {
            consider(*operations, method, route);
        }
    }
    return route->methods != 0;
}

bool api_find_route(const char *method, const char *path, api_route *route, api_reply *reply) {
    const char *rest = after(path, "/v1");
    api_find_among((const operation *const[]){&LIST_PUZZLES, NULL}, method, path, route);
    for (const puzzle_descriptor *const *puzzle = PUZZLES; *puzzle && !route->puzzle; puzzle++) {
        route->puzzle = after(rest, (*puzzle)->name) ? *puzzle : NULL;
    }
    const operation *op = NULL;
    for (size_t i = 0; route->puzzle && !route->operation && (op = operation_of(route->puzzle, i));
         i++) {
        if (is_named(after(rest, route->puzzle->name), op->name, route)) {
            consider(op, method, route);
        }
    }
    if (!route->methods) {
        explain_missing(path, route->puzzle, reply);
    }
    return route->methods != 0;
}

void api_answer(const api_request *request, pz_budget *budget, api_reply *reply) {
    call c;
    bool opened = call_open(&c, request, budget);
    reply->status = 200;
    reply->content_type = JSON_TYPE;
    if (!request->route.operation->answer(&c, opened, reply)) {
        reply_with_problem(reply, problem_of(&c));
    } else if (reply->body.failed) {
        reply_with_problem(reply, &OUT_OF_MEMORY);
    }
    call_close(&c);
}

bool api_check_job(const api_request *request, pz_budget *budget, api_reply *reply,
                   int64_t *items) {
    batch b = {.count = 1};
    if (request->route.operation != &BATCH) {
        api_answer(request, budget, reply);
    } else if (batch_open(&b, request, budget, reply)) {
        call_close(&b.call);
    }
    *items = (int64_t)b.count;
    return reply->status < 400;
}
