/* Refuses unknown fields, and offers the nearest known name. */
#include "api/field_names.h"

#include <ctype.h>

#include "api/fields.h"
#include "api/puzzle.h"

enum { NAME_LISTS = 5, MAX_UNKNOWN = 20 };

static const char *const SHARED_FIELDS[] = {"include_path", "time_limit_ms", "memory_limit_mb",
                                            "strict", NULL};
static const char *const ITEM_FIELDS[] = {"id", NULL};

typedef struct {
    const char *const *lists[NAME_LISTS];
} known_names;

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Edits, letter case aside. Letters added after the whole of `name` are nearly free, so that
 * "time" is nearer to "time_limit_ms" than to any short name. */
static size_t edit_distance(const char *name, const char *known) {
    size_t size = strnlen(name, MAX_QUOTED);
    size_t row[MAX_QUOTED + 1];
    for (size_t i = 0; i <= size; i++) {
        row[i] = 8 * i;
    }
    for (; *known; known++) {
        size_t diagonal = row[0];
        row[0] += 4;
        for (size_t i = 1; i <= size; i++) {
            size_t replaced = diagonal + (tolower((unsigned char)name[i - 1]) == *known ? 0 : 8);
            diagonal = row[i];
            row[i] = smaller(replaced, smaller(row[i - 1] + 8, row[i] + (i == size ? 1 : 4)));
        }
    }
    return row[size];
}

static bool is_known(const known_names *names, const char *name) {
    for (size_t list = 0; list < NAME_LISTS; list++) {
        for (const char *const *known = names->lists[list]; known && *known; known++) {
            if (strcmp(name, *known) == 0) {
                return true;
            }
        }
    }
    return false;
}

static void check_name(call *c, const known_names *names, const char *name) {
    if (is_known(names, name)) {
        return;
    }
    const char *nearest = "";
    size_t least = SIZE_MAX;
    buffer all = {.budget = c->budget};
    for (size_t list = 0; list < NAME_LISTS; list++) {
        for (const char *const *known = names->lists[list]; known && *known; known++) {
            size_t distance = edit_distance(name, *known);
            nearest = distance < least ? *known : nearest;
            least = smaller(least, distance);
            put_format(&all, "%s%s", all.size ? ", " : "", *known);
        }
    }
    refuse(c, INVALID_REQUEST, name,
           "There is no field \"%.*s\". Did you mean %s? The fields are %s.", MAX_QUOTED, name,
           nearest, buffer_string(&all) ? all.bytes : "in /openapi.yaml");
}

static void check_query(call *c, const known_names *names) {
    for (size_t i = 0; i < c->request->query_count && c->problem.report.errors.count < MAX_UNKNOWN;
         i++) {
        const query_option *option = &c->request->query[i];
        check_name(c, names, option->name);
        if (strcmp(field_in_query(c, option->name), option->value) != 0) {
            refuse(c, INVALID_REQUEST, option->name,
                   "The query string gives %.*s twice, with different values.", MAX_QUOTED,
                   option->name);
        }
    }
}

bool check_field_names(call *c) {
    const operation *op = c->operation;
    const operation *outer = c->request->route.operation; /* differs from `op` in a batch */
    const char *const *outer_fields = outer == op ? NULL : outer->fields;
    const char *const solution_field[] = {op->takes_solution ? c->puzzle->solution_field : NULL,
                                          NULL};
    known_names names = {{op->has_only_own_fields ? NULL : c->puzzle->fields,
                          op->has_only_own_fields ? NULL : SHARED_FIELDS,
                          op->fields, c->item ? ITEM_FIELDS : outer_fields, solution_field}};
    json_t *object = (json_t *)(c->item ? c->item : c->root);
    for (void *at = json_object_iter(object); at && c->problem.report.errors.count < MAX_UNKNOWN;
         at = json_object_iter_next(object, at)) {
        check_name(c, &names, json_object_iter_key(at));
    }
    if (!c->item) {
        check_query(c, &names);
    }
    return !has_problem(c);
}
