/* Refuses unknown fields, and offers a known name if one is close. */
#include "api/input/field_names.h"

#include <ctype.h>
#include <strings.h>

#include "api/generator.h"
#include "api/input/fields.h"
#include "api/puzzle.h"

enum { NAME_LISTS = 6, MAX_UNKNOWN = 20 };

static const char *const SHARED_FIELDS[] = {"include_path", "time_limit_ms", "memory_limit_mb",
                                            "strict", NULL};
static const char *const ITEM_FIELDS[] = {"id", "meta", NULL};

/* What `generate` says of a puzzle may stay in its item, which is then known by its "generator". */
static const char *const GENERATED_LABELS[] = {
    "generator", "seed", "cost", "canonical_id", "difficulty", "moves", "pushes", "score", NULL};

typedef struct {
    const char *const *lists[NAME_LISTS];
} known_names;

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* The edit distance between two names, whatever their letter case. Swapping two neighbouring
 * letters is one edit. `known` is at most MAX_QUOTED long. */
static size_t edit_distance(const char *name, const char *known) {
    size_t name_size = strnlen(name, MAX_QUOTED);
    size_t known_size = strnlen(known, MAX_QUOTED);
    uint8_t edits[MAX_QUOTED + 1][MAX_QUOTED + 1];
    for (size_t i = 0; i <= name_size; i++) {
        for (size_t j = 0; j <= known_size; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = (uint8_t)(i + j);
                continue;
            }
            int letter = tolower((unsigned char)name[i - 1]);
            size_t least = smaller(edits[i - 1][j - 1] + (size_t)(letter != known[j - 1]),
                                   smaller(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && letter == known[j - 2] &&
                tolower((unsigned char)name[i - 2]) == known[j - 1]) {
                least = smaller(least, edits[i - 2][j - 2] + 1U);
            }
            edits[i][j] = (uint8_t)least;
        }
    }
    return edits[name_size][known_size];
}

/* How far `name` is from `known`; SIZE_MAX unless it is close. It is close if at most a third of it
 * must be edited, if its first half is the start of `known`, as with "timeout" and "time_limit_ms",
 * or if one is part of the other. */
static size_t closeness(const char *name, const char *known) {
    enum { SHORTEST_PART = 4 };
    size_t size = strnlen(name, MAX_QUOTED);
    size_t distance = edit_distance(name, known);
    if (3 * distance <= size) {
        return distance;
    }
    size_t half = (size + 1) / 2;
    if (size >= SHORTEST_PART &&
        strncasecmp(known, name, half > SHORTEST_PART ? half : SHORTEST_PART) == 0) {
        return MAX_QUOTED + distance;
    }
    bool is_part = size >= SHORTEST_PART && strlen(known) >= SHORTEST_PART &&
                   (strcasestr(known, name) || strcasestr(name, known));
    return is_part ? (size_t)2 * MAX_QUOTED + distance : SIZE_MAX;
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
            size_t distance = closeness(name, *known);
            nearest = distance < least ? *known : nearest;
            least = smaller(least, distance);
            put_format(&all, "%s%s", all.size ? ", " : "", *known);
        }
    }
    refuse(c, INVALID_REQUEST, name, "There is no field \"%.*s\".%s%s%s The fields are %s.",
           MAX_QUOTED, name, *nearest ? " Did you mean " : "", nearest, *nearest ? "?" : "",
           buffer_string(&all) ? all.bytes : "in /openapi.yaml");
}

static void check_query(call *c, const known_names *names) {
    for (size_t i = 0; i < c->request->query_count && c->problem.report.errors.count < MAX_UNKNOWN;
         i++) {
        const query_option *option = &c->request->query[i];
        if (strcmp(option->name, "charset") != 0) { /* it is about the body, so no field of it */
            check_name(c, names, option->name);
        }
        if (strcmp(field_in_query(c, option->name), option->value) != 0) {
            refuse(c, INVALID_REQUEST, option->name,
                   "The query string gives %.*s twice, with different values.", MAX_QUOTED,
                   option->name);
        }
    }
}

static void list_names(const call *c, bool is_item, known_names *names) {
    const operation *op = c->operation;
    const operation *outer = c->request->route.operation; /* differs from `op` in a batch */
    const char *const *outer_fields = outer == op ? NULL : outer->fields;
    static const char *const WITH_PATH[] = {"solution", "on_illegal", "path", NULL};
    static const char *const WITHOUT_PATH[] = {"solution", "on_illegal", NULL};
    const char *const *solution_fields = c->puzzle->read_path ? WITH_PATH : WITHOUT_PATH;
    const char *const *generator_fields = is_generate(op) ? c->puzzle->generator->fields : NULL;
    *names = (known_names){{op->has_only_own_fields ? generator_fields : c->puzzle->fields,
                            op->has_only_own_fields ? NULL : SHARED_FIELDS, op->fields,
                            is_item ? ITEM_FIELDS : outer_fields,
                            op->takes_solution ? solution_fields : NULL,
                            op == &VERIFY || op == &GRADE ? c->puzzle->replay_fields : NULL}};
}

const char *item_field_named(const call *c, const char *name, size_t most_edits) {
    enum { SHORTEST_MISSPELT = 5 };
    known_names names;
    list_names(c, true, &names);
    for (size_t list = 0; list < NAME_LISTS; list++) {
        for (const char *const *known = names.lists[list]; known && *known; known++) {
            if (strcmp(name, *known) == 0 ||
                (most_edits > 0 && strlen(*known) >= SHORTEST_MISSPELT &&
                 edit_distance(name, *known) <= most_edits)) {
                return *known;
            }
        }
    }
    return NULL;
}

bool check_field_names(call *c) {
    known_names names;
    list_names(c, c->item != NULL, &names);
    known_names labels = {
        .lists = {json_object_get(c->item, "generator") ? GENERATED_LABELS : NULL}};
    json_t *object = (json_t *)(c->item ? c->item : c->root);
    for (void *at = json_object_iter(object); at && c->problem.report.errors.count < MAX_UNKNOWN;
         at = json_object_iter_next(object, at)) {
        if (!is_known(&labels, json_object_iter_key(at))) {
            check_name(c, &names, json_object_iter_key(at));
        }
    }
    if (!c->item) {
        check_query(c, &names);
    }
    return !has_problem(c);
}
