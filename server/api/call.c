/* Notes the errors of a call. */
#include "api/call.h"

#include <stdarg.h>
#include <stdio.h>

/* The JSON pointer (RFC 6901) of a field: inside the call's item, unless the item takes that field
 * from the top level. NULL if there is no memory. */
static const char *pointer_to(call *c, const char *field) {
    buffer pointer = {.budget = c->budget};
    if (c->bare_field && field && strcmp(field, c->bare_field) == 0 && !json_is_object(c->item)) {
        field = NULL; /* the body or the item is the board itself */
    }
    if (c->item &&
        (!field || !json_object_get(c->root, field) || json_object_get(c->item, field))) {
        put_format(&pointer, "%s/%d", c->root_is_items ? "" : "/items", c->item_index);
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
    char detail[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    pz_fault *fault =
        pz_faults_add(c->budget, &c->problem.report.errors, code->name, PZ_NO_CELL, "%s", detail);
    if (fault) {
        fault->field = pointer_to(c, field);
    }
    c->problem.code = has_problem(c) ? c->problem.code : code;
    return false;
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

void copy_faults(call *c, pz_faults *to, const pz_faults *from) {
    for (size_t i = 0; i < from->count; i++) {
        const pz_fault *fault = &from->items[i];
        pz_fault *copy =
            pz_faults_add(c->budget, to, fault->code, fault->cell, "%s", fault->detail);
        if (copy) {
            copy->line = fault->line;
        }
    }
}

/* Running out of time is the server's failing, not the request's, if it mostly waited its turn. */
static void refuse_out_of_time(call *c) {
    const api_request *request = c->request;
    if (request->never_started || request->queued_ns > (pz_now_ns() - request->received_ns) / 2) {
        refuse(c, OVERLOADED, NULL,
               "The time limit ran out while the request waited for a worker. Try again shortly.");
    } else {
        refuse(c, LIMIT_EXCEEDED, NULL,
               "The time limit ran out before there was an answer. Raise it, or send less.");
    }
}

static void refuse_interrupted(call *c) {
    if (c->request->interrupted == SERVER_STOPPING) {
        refuse(c, SHUTTING_DOWN, NULL, "The server had to stop before there was an answer.");
    } else if (c->request->interrupted == CANCELLED) {
        refuse(c, BAD_REQUEST, NULL, "The work was cancelled before there was an answer.");
    } else {
        refuse(c, BAD_REQUEST, NULL,
               "The client closed the connection before there was an answer.");
    }
}

const problem *problem_of(call *c) {
    if (has_problem(c)) {
        return &c->problem;
    }
    if (pz_budget_stopped_by(c->budget) == PZ_STOPPED_BY_TIME) {
        refuse_out_of_time(c);
    } else if (pz_budget_stopped_by(c->budget) == PZ_STOPPED_BY_CANCEL) {
        refuse_interrupted(c);
    }
    return has_problem(c) ? &c->problem : &OUT_OF_MEMORY;
}

void call_move_deadline(call *c, int64_t by_ns) {
    int64_t deadline = pz_budget_deadline(c->budget);
    if (deadline < INT64_MAX / 2) {
        pz_budget_set_deadline(c->budget, deadline + by_ns);
    }
}

void call_allow_threads(call *c, int threads, int delay_ms) {
    if (c->request->lend_thread) {
        c->may_use_threads = threads > 1;
        pz_budget_delay_threads(c->budget, delay_ms);
        pz_budget_lend_threads(c->budget, threads, c->request->lend_thread,
                               c->request->lend_context);
    }
}

void *call_keep(call *c, const void *value, size_t size) {
    void *kept = pz_budget_resize(c->budget, NULL, size);
    return kept ? memcpy(kept, value, size) : NULL;
}

void *call_allocate(call *c, size_t size) {
    void *block = pz_budget_resize(c->budget, NULL, size);
    return block ? memset(block, 0, size) : NULL;
}

void call_close(call *c) {
    if (c->release_resource) {
        c->release_resource(c);
    }
    c->resource = NULL;
    c->release_resource = NULL;
}
