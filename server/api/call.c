#include "api/call.h"

#include <stdarg.h>
#include <stdio.h>

#include "api/fields.h"
#include "api/puzzle.h"
#include "base/text_position.h"
#include "puzzles/grid/map_cache.h"

/* A pointer is escaped as RFC 6901 asks. */
static const char *pointer_to(call *c, const char *field) {
    buffer pointer = {.budget = c->budget};
    if (c->item &&
        (!field || !json_object_get(c->root, field) || json_object_get(c->item, field))) {
        put_format(&pointer, "/items/%d", c->item_index);
    }
    put(&pointer, field ? "/" : "");
    for (size_t i = 0; field && field[i] && i < MAX_QUOTED; i++) {
        if (field[i] == '/' || field[i] == '~') {
            put(&pointer, field[i] == '/' ? "~1" : "~0");
        } else {
            put_char(&pointer, field[i]);
        }
    }
    return buffer_string(&pointer);
}

bool refuse(call *c, problem_code code, const char *field, const char *format, ...) {
    char detail[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    pz_fault *fault = pz_faults_add(c->budget, &c->problem.report.errors, problem_name(code),
                                    PZ_NO_CELL, "%s", detail);
    if (fault) {
        fault->field = pointer_to(c, field);
    }
    c->problem.code = has_problem(c) ? c->problem.code : code;
    return false;
}

bool refuse_syntax(call *c, const syntax_error *error) {
    pz_pos at = text_position_of(c->text, error->at);
    bool is_board = !memchr(c->text.bytes, '{', c->text.size);
    return refuse(c, MALFORMED_JSON, NULL, "The JSON is broken at line %d, column %d: %s.%s",
                  at.row + 1, at.col + 1, error->message,
                  is_board ? " To send the puzzle as text, use Content-Type: text/plain." : "");
}

void refuse_board(call *c, const char *field, size_t known) {
    pz_report *report = &c->problem.report;
    for (size_t i = known; i < report->errors.count; i++) {
        pz_fault *fault = &report->errors.items[i];
        fault->field = pointer_to(c, fault->field ? fault->field : field);
    }
    if (report->errors.count > known && !has_problem(c)) {
        c->problem.code = report->over_limit ? LIMIT_EXCEEDED : INVALID_PUZZLE;
    }
}

const problem *problem_of(call *c) {
    if (has_problem(c)) {
        return &c->problem;
    }
    if (pz_budget_stopped_by(c->budget) == PZ_STOPPED_BY_TIME) {
        refuse(c, LIMIT_EXCEEDED, NULL,
               "The time limit ran out before there was an answer. Raise it, or send less.");
    } else if (pz_budget_stopped_by(c->budget) == PZ_STOPPED_BY_CANCEL) {
        bool stopping = c->request->interrupted == SERVER_STOPPING;
        refuse(c, stopping ? SHUTTING_DOWN : BAD_REQUEST, NULL, "%s before there was an answer.",
               stopping ? "The server had to stop" : "The client closed the connection");
    }
    return has_problem(c) ? &c->problem : &OUT_OF_MEMORY;
}

void *call_keep(call *c, const void *value, size_t size) {
    void *kept = pz_budget_resize(c->budget, NULL, size);
    return kept ? memcpy(kept, value, size) : NULL;
}

static bool check_json_limits(call *c) {
    const struct {
        size_t found, limit;
        const char *what;
    } limits[] = {
        {c->prescan.depth, MAX_JSON_DEPTH, "levels of nesting"},
        {c->prescan.items, MAX_BATCH_ITEMS, "items"},
        {c->prescan.objects, MAX_JSON_OBJECTS, "objects"},
        {c->prescan.values, MAX_JSON_VALUES, "values outside its grid"},
    };
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        if (limits[i].found > limits[i].limit) {
            return refuse(c, LIMIT_EXCEEDED, NULL,
                          "The JSON has at least %zu %s; the limit is %zu.", limits[i].found,
                          limits[i].what, limits[i].limit);
        }
    }
    return true;
}

/* The limit is taken on trust until the options are read, so that it covers the reading too, and
 * any wait for a worker during it. */
static void limit_reading(call *c) {
    const operation *op = c->request->route.operation;
    const char *in_query = field_in_query(c, op->time_field);
    double given_ms = peek_number(c->text, op->time_field);
    if (given_ms == 0 && in_query) {
        pz_text_number(pz_text_of(in_query), '.', &given_ms);
    }
    int64_t most = c->request->service->max_time_ms;
    int64_t limit =
        given_ms >= 1 && given_ms <= (double)most ? (int64_t)given_ms : op->default_time_ms;
    pz_budget_set_deadline(c->budget,
                           c->request->received_ns + (limit < most ? limit : most) * NS_PER_MS);
}

static bool read_json(call *c) {
    if (!prescan_json(c->budget, c->text, &c->prescan) || !check_json_limits(c)) {
        return false;
    }
    syntax_error error;
    c->root = parse_document(c->budget, c->text, &c->prescan, &error);
    if (!c->root) {
        return error.at && refuse_syntax(c, &error);
    }
    return json_is_object(c->root) ||
           refuse(c, INVALID_REQUEST, NULL, "The JSON must be an object, such as %s.",
                  c->puzzle->example);
}

/* A puzzle that was copied from a chat or a README may still be inside its ``` lines. */
static pz_text without_fence(pz_text text) {
    const char *end = text.bytes + text.size;
    const char *first = skip_json_space(text.bytes, end);
    while (end > first && is_json_space(end[-1])) {
        end--;
    }
    bool is_fenced =
        end - first > 6 && memcmp(first, "```", 3) == 0 && memcmp(end - 3, "```", 3) == 0;
    const char *inside = is_fenced ? memchr(first, '\n', (size_t)(end - first)) : NULL;
    return inside ? (pz_text){inside, (size_t)(end - 3 - inside)} : text;
}

/* JSON has no comments, but one that starts with them is best told so. */
static bool is_json(const char *first, const char *end) {
    const char *brace = *first == '/' ? memchr(first, '{', (size_t)(end - first)) : NULL;
    const char *key = brace ? skip_json_space(brace + 1, end) : end;
    return *first == '{' || (key < end && *key == '"');
}

bool call_open(call *c, const api_request *request, pz_budget *budget) {
    *c = (call){.request = request,
                .puzzle = request->route.puzzle,
                .budget = budget,
                .text = request->body,
                .item_index = TOP_LEVEL};
    if (!request->route.operation->time_field) {
        return true;
    }
    limit_reading(c);
    if (!pz_text_decode(budget, &c->text)) {
        return false;
    }
    c->text = without_fence(c->text);
    if (c->text.bytes != request->body.bytes) {
        limit_reading(c);
    }
    const char *end = c->text.bytes + c->text.size;
    const char *first = skip_json_space(c->text.bytes, end);
    c->text.size = first == end ? 0 : c->text.size;
    if (first < end && (is_json(first, end) || request->body_type == SENT_AS_JSON)) {
        return read_json(c) && check_field_names(c);
    }
    return check_field_names(c);
}

void call_close(call *c) {
    map_cache_release(c->request->service->maps, c->held_map);
    c->held_map = NULL;
}

bool call_apply_options(call *c, int64_t started_ns, int64_t latest_ns) {
    const operation *op = c->request->route.operation;
    int64_t time_ms = op->answer ? op->default_time_ms : DEFAULT_TIME_MS;
    int64_t memory_mb = 0;
    get_time_limit(c, "time_limit_ms", &time_ms);
    get_int(c, "memory_limit_mb", 1, INT32_MAX, &memory_mb);
    get_bool(c, "include_path", &c->include_path);
    get_bool(c, "strict", &c->reading.strict);
    int64_t deadline = started_ns + time_ms * NS_PER_MS;
    pz_budget_set_deadline(c->budget, deadline < latest_ns ? deadline : latest_ns);
    if (memory_mb > 0) {
        pz_budget_limit_memory(
            c->budget, (uint64_t)memory_mb < SIZE_MAX >> 20 ? (size_t)memory_mb << 20 : SIZE_MAX);
    }
    return !has_problem(c);
}
