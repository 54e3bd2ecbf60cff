#include "api/routes.h"

#include <stdlib.h>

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

/* "{n}" at the end of a name stands for a number. */
static bool is_named(const char *path, const char *name, int *number) {
    size_t fixed = strcspn(name, "{");
    if (!name[fixed] || strncmp(path, name, fixed) != 0) {
        return ends_with(path, name);
    }
    size_t digits = strspn(path + fixed, "0123456789");
    *number = digits < 10 ? (int)strtol(path + fixed, NULL, 10) : INT32_MAX;
    return digits > 0 && !path[fixed + digits];
}

static void explain_missing(const char *path, const puzzle_kind *puzzle, api_reply *reply) {
    buffer choices = {.budget = reply->body.budget};
    for (size_t i = 0; puzzle ? operation_of(puzzle, i) != NULL : PUZZLES[i] != NULL; i++) {
        put_format(&choices, "%s/v1/%s/%s", i ? ", " : "", (puzzle ? puzzle : PUZZLES[i])->name,
                   (puzzle ? operation_of(puzzle, i) : &SOLVE)->name);
    }
    reply_with_error(reply, NOT_FOUND, "There is nothing at %.*s. Try %s.", MAX_QUOTED, path,
                     buffer_string(&choices) ? choices.bytes : "/v1/puzzles");
}

bool api_find_route(const char *path, api_route *route, api_reply *reply) {
    const char *rest = after(path, "/v1");
    *route = (api_route){.operation = ends_with(rest, LIST_PUZZLES.name) ? &LIST_PUZZLES : NULL};
    for (const puzzle_kind *const *puzzle = PUZZLES; *puzzle && !route->puzzle; puzzle++) {
        route->puzzle = after(rest, (*puzzle)->name) ? *puzzle : NULL;
    }
    const operation *op = NULL;
    for (size_t i = 0; route->puzzle && !route->operation && (op = operation_of(route->puzzle, i));
         i++) {
        route->operation =
            is_named(after(rest, route->puzzle->name), op->name, &route->number) ? op : NULL;
    }
    if (!route->operation) {
        explain_missing(path, route->puzzle, reply);
    }
    return route->operation != NULL;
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
}
