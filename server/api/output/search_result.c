/* Writes the result of a search. */
#include "api/output/search_result.h"

#include "api/output/console_notes.h"
#include "api/output/csv.h"
#include "api/puzzle.h"
#include "json/writer.h"

const char *status_name(pz_status status) {
    static const char *const names[] = {
        [PZ_UNKNOWN] = "unknown", [PZ_SOLVED] = "solved", [PZ_UNSOLVABLE] = "unsolvable"};
    return names[status];
}

const char *stop_name(const call *c, pz_stop stop) {
    switch (stop) {
    case PZ_NOT_STOPPED:
        return NULL;
    case PZ_STOPPED_BY_TIME:
        return "time";
    case PZ_STOPPED_BY_MEMORY:
        return "memory";
    default:
        return c->request->interrupted == SERVER_STOPPING ? "shutdown" : "cancelled";
    }
}

bool check_search_status(call *c, const pz_result *result) {
    if (result->status == PZ_FAILED_REPLAY) {
        return refuse(c, INTERNAL_ERROR, NULL,
                      "The solution that was found breaks the rules, so it is withheld. Please "
                      "report this puzzle.");
    }
    if (result->status == PZ_INVALID) {
        return refuse(c, INVALID_PUZZLE, NULL, "%s", result->reason.detail);
    }
    return true;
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

void put_cost(buffer *out, const call *c, double cost) {
    if (c->puzzle->cost_decimals > 0 && cost >= 0) {
        put_format(out, "%.*f", c->puzzle->cost_decimals, cost_in_api(c->puzzle, cost));
    } else {
        put_format(out, cost < 1e15 ? "%.15g" : "%.0f", cost);
    }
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

void write_result_status(buffer *out, const call *c, const answer *a) {
    const pz_result *result = &a->result;
    json_add_string(out, "puzzle", c->puzzle->name);
    json_add_string(out, "status", status_name(result->status));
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
    if (a->never_started) {
        json_add_bool(out, "started", false);
    }
}

static bool has_letters(const call *c, const pz_result *result) {
    return result->solution && !c->puzzle->solution_is_positions;
}

void write_result_path(buffer *out, const call *c, const pz_result *result) {
    if (result->status != PZ_SOLVED) {
        return;
    }
    if (has_letters(c, result) && (c->include_path || c->include_solution)) {
        json_add_string(out, "solution", result->solution);
    }
    if (c->include_path && c->puzzle->solution_is_positions) {
        json_add_raw(out, "path", "[");
        for (const char *word = result->solution; *word; word += *word == ' ') {
            size_t size = strcspn(word, " ");
            json_add_text(out, NULL, (pz_text){word, size});
            word += size;
        }
        put_char(out, ']');
    } else if (c->include_path && result->path) {
        json_add_cells(out, "path", result->path, result->path_length);
    }
}

void write_result_stats(buffer *out, const answer *a) {
    json_add_raw(out, "stats", "{");
    json_add_int(out, "expanded", (int64_t)a->result.expanded);
    json_add_fixed(out, "solve_ms", a->search_ns / 1000, 3);
    if (a->is_cached) {
        json_add_bool(out, "cached", true);
    }
    put_char(out, '}');
}

/* Whether there is a solution, but the least cost was asked for and is not proven. */
static bool lacks_proof(const call *c, const answer *a) {
    return a->result.status == PZ_SOLVED && !a->result.optimal &&
           !(c->puzzle->wants_any_solution && c->puzzle->wants_any_solution(a->input));
}

static void put_cost_or_unknown(buffer *out, const call *c, const answer *a) {
    if (a->result.status == PZ_UNKNOWN) {
        put(out, "unknown");
    } else {
        put(out, lacks_proof(c, a) ? "<=" : "");
        put_cost(out, c, a->result.cost);
    }
}

void write_cost_line(buffer *out, const call *c, const answer *a) {
    put_cost_or_unknown(out, c, a);
    put_char(out, '\n');
}

/* A solution as `verify` takes it in text: its own text, or else the cells of its path. */
static void put_solution(buffer *out, const pz_result *result) {
    if (result->solution) {
        put(out, result->solution);
        return;
    }
    for (size_t i = 0; i < result->path_length; i++) {
        put_format(out, "%s%d,%d", i > 0 ? " " : "", result->path[i].row, result->path[i].col);
    }
}

/* A table has a solution's letters always, and a path, which may be long, only on request. */
void write_result_csv(buffer *out, const call *c, const pz_result *result) {
    csv_add_string(out, status_name(result->status));
    put_char(out, ',');
    if (result->status != PZ_UNKNOWN) {
        put_cost(out, c, result->cost);
    }
    csv_add_bool(out, result->optimal);
    put_char(out, ',');
    if (result->status != PZ_UNSOLVABLE) {
        put_cost(out, c, result->lower_bound);
    }
    csv_add_string(out, stop_name(c, result->stopped_by));
    put_char(out, ',');
    if (result->status == PZ_SOLVED && (has_letters(c, result) || c->include_path)) {
        const char *quote = has_letters(c, result) ? "" : "\"";
        put(out, quote);
        put_solution(out, result);
        put(out, quote);
    }
}

void write_result_console(console_text *text, const call *c, const answer *a) {
    const pz_result *result = &a->result;
    put_cost_or_unknown(&text->out, c, a);
    if (result->status == PZ_SOLVED && (c->include_path || c->include_solution)) {
        put_char(&text->out, ' ');
        put_solution(&text->out, result);
    }
    put_char(&text->out, '\n');
    if (result->stopped_by != PZ_NOT_STOPPED) {
        add_note(text, "stopped by %s%s; the lower bound is %.15g",
                 stop_name(c, result->stopped_by),
                 lacks_proof(c, a) ? " before this cost was proven least" : "",
                 cost_in_api(c->puzzle, result->lower_bound));
    } else if (lacks_proof(c, a)) {
        add_note(text, "this cost is not proven least; the lower bound is %.15g",
                 cost_in_api(c->puzzle, result->lower_bound));
    }
    static const verdict verdicts[] = {[PZ_UNKNOWN] = VERDICT_UNKNOWN,
                                       [PZ_SOLVED] = VERDICT_SUCCESS,
                                       [PZ_UNSOLVABLE] = VERDICT_UNSOLVED};
    text->verdict = lacks_proof(c, a) ? VERDICT_UNKNOWN : verdicts[result->status];
}

pz_progress result_summary(const call *c, const pz_result *result) {
    pz_progress summary = {.expanded = result->expanded, .cost = -1};
    if (result->status != PZ_UNSOLVABLE) {
        summary.lower_bound = cost_in_api(c->puzzle, result->lower_bound);
    }
    if (result->status == PZ_SOLVED) {
        summary.cost = cost_in_api(c->puzzle, result->cost);
    }
    return summary;
}
