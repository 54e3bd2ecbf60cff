/* Matches paths against the names of the operations. */
#include "api/routes.h"

#include <stdio.h>
#include <stdlib.h>

#include "api/generator.h"
#include "api/puzzle.h"

/* What follows `segment` and a slash at the start of `path`; "" if the path ends there, and NULL if
 * it does not start so. */
static const char *after_segment(const char *path, const char *segment) {
    size_t size = strlen(segment);
    if (!path || strncmp(path, segment, size) != 0 || (path[size] != '/' && path[size] != '\0')) {
        return NULL;
    }
    return path + size + (path[size] == '/');
}

/* A name may hold "{n}" for a number or "{id}" for any word. What matched it goes in the route. */
static bool matches_name(const char *path, const char *name, api_route *route) {
    size_t fixed = strcspn(name, "{");
    if (!name[fixed] || strncmp(path, name, fixed) != 0) {
        const char *rest = after_segment(path, name);
        return rest && !*rest;
    }
    const char *word = path + fixed;
    size_t size = name[fixed + 1] == 'n' ? strspn(word, "0123456789") : strcspn(word, "/");
    route->number = size < 10 ? (int)strtol(word, NULL, 10) : INT32_MAX;
    (void)snprintf(route->id, sizeof route->id, "%.*s", (int)size, word);
    return size > 0 && strcmp(word + size, strchr(name, '}') + 1) == 0;
}

static unsigned method_flag(const char *method) {
    if (strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0) {
        return ALLOWS_GET;
    }
    if (strcmp(method, "POST") == 0) {
        return ALLOWS_POST;
    }
    return strcmp(method, "DELETE") == 0 ? ALLOWS_DELETE : 0;
}

static void try_operation(const operation *op, const char *method, const char *path,
                          api_route *route) {
    if (path[0] == op->name[0] && matches_name(path, op->name, route)) {
        route->methods |= method_flag(op->method);
        if (method_flag(op->method) == method_flag(method)) {
            route->operation = op;
        }
    }
}

bool api_find_among(const operation *const *operations, const char *method, const char *path,
                    api_route *route) {
    const char *rest = after_segment(path, "/v1");
    *route = (api_route){0};
    for (; rest && *operations && !route->operation; operations++) {
        try_operation(*operations, method, rest, route);
    }
    return route->methods != 0;
}

static void add_path(buffer *list, const puzzle_descriptor *puzzle, const operation *op) {
    if (method_flag(op->method) != ALLOWS_DELETE && op != &GENERATE_BY_GET) {
        put_format(list, "%s/v1/%s/%s", list->size ? ", " : "", puzzle->name, op->name);
    }
}

/* Suggests the operations of the puzzle that the path names, or else a solve of each puzzle. */
static void reply_not_found(const char *path, const puzzle_descriptor *puzzle, api_reply *reply) {
    buffer list = {.budget = reply->body.budget};
    for (size_t i = 0; puzzle && operation_of(puzzle, i); i++) {
        add_path(&list, puzzle, operation_of(puzzle, i));
    }
    for (size_t i = 0; !puzzle && PUZZLES[i]; i++) {
        add_path(&list, PUZZLES[i], &SOLVE);
    }
    reply_with_error(reply, NOT_FOUND, "There is nothing at %.*s. Try %s.", MAX_QUOTED, path,
                     buffer_string(&list) ? list.bytes : "/v1/puzzles");
}

bool api_find_route(const char *method, const char *path, api_route *route, api_reply *reply) {
    if (api_find_among((const operation *const[]){&LIST_PUZZLES, NULL}, method, path, route)) {
        return true;
    }
    const char *rest = NULL;
    for (size_t i = 0; PUZZLES[i] && !rest; i++) {
        rest = after_segment(after_segment(path, "/v1"), PUZZLES[i]->name);
        route->puzzle = rest ? PUZZLES[i] : NULL;
    }
    for (size_t i = 0; rest && !route->operation && operation_of(route->puzzle, i); i++) {
        try_operation(operation_of(route->puzzle, i), method, rest, route);
    }
    if (!route->methods) {
        reply_not_found(path, route->puzzle, reply);
    }
    return route->methods != 0;
}
