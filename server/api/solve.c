#include "api/solve.h"

#include "json/writer.h"

static const char *const STATUS_NAMES[] = {
    [PZ_UNKNOWN] = "unknown", [PZ_SOLVED] = "solved", [PZ_UNSOLVABLE] = "unsolvable"};

bool solve_call(call *c, bool ready, solving *s) {
    *s = (solving){.puzzle = ready ? c->puzzle->read(c) : NULL};
    if (!s->puzzle) {
        s->result =
            (pz_result){.status = PZ_UNKNOWN, .stopped_by = pz_budget_stopped_by(c->budget)};
        return !has_problem(c) && s->result.stopped_by != PZ_NOT_STOPPED;
    }
    int64_t started = pz_now_ns();
    s->result = c->puzzle->solve(c->budget, s->puzzle);
    s->solve_ns = pz_now_ns() - started;
    pz_budget_limit_memory(c->budget, SIZE_MAX);
    if (s->result.status == PZ_FAILED_REPLAY) {
        return refuse(c, INTERNAL_ERROR, NULL,
                      "The solution that was found breaks the rules, so it is withheld. Please "
                      "report this puzzle.");
    }
    return s->result.status != PZ_INVALID ||
           refuse(c, INVALID_PUZZLE, NULL, "%s", s->result.reason.detail);
}

double cost_in_api(const puzzle_descriptor *puzzle, double cost) {
    return puzzle->cost_decimals > 0 && cost >= 0 ? cost / 10 : cost;
}

void write_cost(buffer *out, const char *key, const call *c, double cost) {
    if (c->puzzle->cost_decimals > 0 && cost >= 0) {
        json_add_fixed(out, key, (int64_t)cost, c->puzzle->cost_decimals);
    } else {
        json_add_number(out, key, cost);
    }
}

void write_cost_line(buffer *out, const call *c, const pz_result *result) {
    if (result->status == PZ_UNKNOWN) {
        put(out, "unknown");
    } else {
        write_cost(out, NULL, c, result->cost);
    }
    put_char(out, '\n');
}

static const char *stop_name(const call *c, pz_stop stop) {
    if (stop == PZ_STOPPED_BY_CANCEL) {
        return c->request->interrupted == SERVER_STOPPING ? "shutdown" : "cancelled";
    }
    return stop == PZ_STOPPED_BY_TIME ? "time" : "memory";
}

static void write_reason(buffer *out, const pz_reason *reason) {
    json_add_raw(out, "reason", "{");
    json_add_string(out, "code", reason->code);
    json_add_string(out, "detail", reason->detail);
    if (reason->cell_count > 0) {
        json_add_cells(out, "cells", reason->cells, reason->cell_count);
    }
    put_char(out, '}');
}

static void write_outcome(buffer *out, const call *c, const pz_result *result) {
    json_add_string(out, "status", STATUS_NAMES[result->status]);
    if (result->status == PZ_UNKNOWN) {
        json_add_raw(out, "cost", "null");
    } else {
        write_cost(out, "cost", c, result->cost);
    }
    json_add_bool(out, "optimal", result->optimal);
    if (result->status == PZ_UNSOLVABLE) {
        write_reason(out, &result->reason);
    } else {
        write_cost(out, "lower_bound", c, result->lower_bound);
    }
    if (result->stopped_by != PZ_NOT_STOPPED) {
        json_add_string(out, "stopped_by", stop_name(c, result->stopped_by));
    }
}

static void write_path(buffer *out, const pz_result *result) {
    if (result->solution) {
        json_add_string(out, "solution", result->solution);
    }
    if (!result->rows) {
        json_add_cells(out, "path", result->path, result->path_length);
        return;
    }
    json_add_raw(out, "path", "[");
    for (size_t i = 0; i < result->path_length; i++) {
        json_add_string(out, NULL, result->rows[i]);
    }
    put_char(out, ']');
}

void write_solving(buffer *out, const call *c, const solving *s) {
    json_add_string(out, "puzzle", c->puzzle->name);
    write_outcome(out, c, &s->result);
    if (s->puzzle && c->puzzle->write) {
        c->puzzle->write(out, s->puzzle, &s->result);
    }
    if (c->include_path && s->result.status == PZ_SOLVED) {
        write_path(out, &s->result);
    }
    if (c->problem.report.warnings.count > 0) {
        write_faults(out, "warnings", &c->problem.report.warnings);
    }
    json_add_raw(out, "stats", "{");
    json_add_int(out, "expanded", (int64_t)s->result.expanded);
    json_add_fixed(out, "solve_ms", s->solve_ns / 1000, 3);
    put_char(out, '}');
}

static pz_progress summary_of(const call *c, const pz_result *result) {
    return (pz_progress){
        .expanded = result->expanded,
        .lower_bound =
            result->status == PZ_UNSOLVABLE ? 0 : cost_in_api(c->puzzle, result->lower_bound),
        .cost = result->status == PZ_SOLVED ? cost_in_api(c->puzzle, result->cost) : -1};
}

/* One that can't even be read in its time is no fault: it will be "unknown". */
static bool check_call(call *c, bool ready) {
    return (ready && c->puzzle->read(c)) ||
           (!has_problem(c) && pz_budget_stopped_by(c->budget) == PZ_STOPPED_BY_TIME);
}

static bool answer_solve(call *c, bool opened, api_reply *reply) {
    bool ready = opened && call_apply_options(c, c->request->received_ns, INT64_MAX);
    if (c->request->role == CHECK_FOR_JOB) {
        return check_call(c, ready);
    }
    solving s;
    if (!solve_call(c, ready, &s)) {
        return false;
    }
    reply->summary = summary_of(c, &s.result);
    reply->outcome = STATUS_NAMES[s.result.status];
    if (c->request->format == REPLY_TEXT) {
        reply->content_type = TEXT_TYPE;
        write_cost_line(&reply->body, c, &s.result);
    } else {
        put_char(&reply->body, '{');
        write_solving(&reply->body, c, &s);
        put(&reply->body, "}\n");
    }
    return true;
}

const operation SOLVE = {.method = "POST",
                         .name = "solve",
                         .may_be_job = true,
                         .time_field = "time_limit_ms",
                         .default_time_ms = DEFAULT_TIME_MS,
                         .answer = answer_solve};
