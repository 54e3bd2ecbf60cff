/* Runs one call of an operation, and writes its answer. */
#include "api/answer.h"

#include "api/input/fields.h"
#include "api/output/console_notes.h"
#include "api/output/search_result.h"

/* Proxies refuse a reply whose headers are much longer than this. */
enum { MAX_WARNING_BYTES = 2000 };

static void limit_memory(call *c) {
    int64_t megabytes = 0;
    if (get_int(c, "memory_limit_mb", 1, INT32_MAX, &megabytes)) {
        bool fits = (uint64_t)megabytes < SIZE_MAX >> 20;
        pz_budget_limit_memory(c->budget, fits ? (size_t)megabytes << 20 : SIZE_MAX);
    }
}

bool call_apply_options(call *c, int64_t started_ns, int64_t latest_ns) {
    if (!takes_fields(c->operation)) {
        return true;
    }
    int64_t time_ms = c->operation->default_time_ms;
    get_time_limit(c, "time_limit_ms", &time_ms);
    limit_memory(c);
    get_bool(c, "include_path", &c->include_path);
    get_bool(c, "strict", &c->reading.strict);
    c->board_is_enough = c->operation->board_is_enough;
    c->time_limit_ns = time_ms * NS_PER_MS;
    int64_t deadline = started_ns + c->time_limit_ns;
    pz_budget_set_deadline(c->budget, deadline < latest_ns ? deadline : latest_ns);
    return !has_problem(c);
}

answer answer_unread_call(call *c) {
    pz_stop stop = pz_budget_stopped_by(c->budget);
    return (answer){.is_failed =
                        !c->operation->is_search || has_problem(c) || stop == PZ_NOT_STOPPED,
                    .result = {.status = PZ_UNKNOWN, .stopped_by = stop}};
}

static bool run_search(call *c, answer *a) {
    int64_t started = pz_now_ns();
    bool has_run = c->operation->run(c, a);
    a->search_ns = pz_now_ns() - started;
    /* The memory limit is for the search. It must not keep the result from being written. */
    pz_budget_limit_memory(c->budget, SIZE_MAX);
    return has_run && check_search_status(c, &a->result);
}

answer answer_call(call *c) {
    const operation *op = c->operation;
    int64_t grace_ns = op->input_has_solution ? READING_GRACE_MS * NS_PER_MS : 0;
    call_move_deadline(c, grace_ns);
    answer a = {.input = op->read ? op->read(c) : NULL};
    call_move_deadline(c, -grace_ns);
    if (op->read && !a.input) {
        return answer_unread_call(c);
    }
    if (op->is_search) {
        a.is_failed = !run_search(c, &a);
    } else if (op->run) {
        a.is_failed = !op->run(c, &a);
    }
    return a;
}

bool answer_write_json(buffer *out, call *c, const answer *a) {
    const operation *op = c->operation;
    if (op->is_search) {
        write_result_status(out, c, a);
    }
    bool has_own_members = op->write_json && (a->input || !op->read);
    if (has_own_members && !op->write_json(out, c, a)) {
        return false;
    }
    if (op->is_search) {
        write_result_path(out, c, &a->result);
    }
    if (c->problem.report.warnings.count > 0) {
        write_faults(out, "warnings", &c->problem.report.warnings);
    }
    if (op->is_search) {
        write_result_stats(out, a);
    }
    return true;
}

bool answer_write_console(console_text *text, call *c, const answer *a) {
    const operation *op = c->operation;
    if (a->is_failed) {
        add_problem_notes(text, problem_of(c));
        return false;
    }
    add_fault_notes(text, &c->problem.report.warnings, "warning: ");
    if (op->is_search) {
        write_result_console(text, c, a);
    }
    if (op->write_console && (a->input || !op->read)) {
        op->write_console(text, c, a);
    }
    return op->is_search || op->write_console;
}

static void add_reply_warning(api_reply *reply, const char *prefix, const char *code,
                              const char *detail) {
    buffer *warnings = &reply->warnings;
    warnings->budget = reply->body.budget;
    if (warnings->size >= MAX_WARNING_BYTES) {
        return;
    }
    put_format(warnings, "%s%s: %s\n", prefix, code, detail);
    if (warnings->size >= MAX_WARNING_BYTES) {
        put(warnings, "more_warnings: Ask for JSON to see any further warnings.\n");
    }
}

void add_reply_warnings(api_reply *reply, const call *c, const char *prefix) {
    const pz_faults *warnings = &c->problem.report.warnings;
    for (size_t i = 0; i < warnings->count; i++) {
        add_reply_warning(reply, prefix, warnings->items[i].code, warnings->items[i].detail);
    }
}

void add_reply_error(api_reply *reply, call *c, const char *prefix) {
    const problem *p = problem_of(c);
    add_reply_warning(reply, prefix, p->code->name, problem_detail(p));
}

static bool write_body(api_reply *reply, call *c, const answer *a) {
    if (c->operation->write_reply) {
        return c->operation->write_reply(reply, c, a);
    }
    if (c->operation->is_search && c->request->format == REPLY_TEXT) {
        reply->content_type = TEXT_TYPE;
        write_cost_line(&reply->body, c, a);
        return true;
    }
    put_char(&reply->body, '{');
    bool is_written = answer_write_json(&reply->body, c, a);
    put(&reply->body, "}\n");
    return is_written;
}

void answer_write_reply(api_reply *reply, call *c, answer *a) {
    reply->status = 200;
    reply->content_type = JSON_TYPE;
    a->is_failed = a->is_failed || !write_body(reply, c, a);
    if (a->is_failed) {
        reply_with_problem(reply, problem_of(c));
        return;
    }
    if (reply->content_type && strcmp(reply->content_type, JSON_TYPE) != 0) {
        add_reply_warnings(reply, c, "");
    }
    if (reply->body.failed || reply->warnings.failed) {
        reply_with_problem(reply, &OUT_OF_MEMORY);
    } else if (c->operation->is_search) {
        reply->outcome = status_name(a->result.status);
        reply->summary = result_summary(c, &a->result);
    }
}
