/* The table of problem codes, and the writing of problem documents. */
#include "api/problem.h"

#include <stdarg.h>
#include <stdio.h>

#include "json/writer.h"

#define NO_MEMORY_DETAIL "The server has no memory to spare for this request. Try again shortly."

const problem_kind MALFORMED_JSON[] = {{400, "malformed_json", "The body is not valid JSON"}};
const problem_kind EMPTY_BODY[] = {{400, "empty_body", "The body is empty"}};
const problem_kind BAD_REQUEST[] = {{400, "bad_request", "The request is not valid HTTP"}};
const problem_kind UNAUTHORIZED[] = {{401, "unauthorized", "An API key is needed"}};
const problem_kind ORIGIN_NOT_ALLOWED[] = {
    {403, "origin_not_allowed", "That web page may not call this server"}};
const problem_kind NOT_FOUND[] = {{404, "not_found", "Not found"}};
const problem_kind JOB_NOT_FOUND[] = {{404, "job_not_found", "There is no such job"}};
const problem_kind METHOD_NOT_ALLOWED[] = {{405, "method_not_allowed", "Method not allowed"}};
const problem_kind IDEMPOTENCY_CONFLICT[] = {
    {409, "idempotency_conflict", "The key belongs to another request"}};
const problem_kind BODY_TOO_LARGE[] = {{413, "body_too_large", "The body is too large"}};
const problem_kind URI_TOO_LONG[] = {{414, "uri_too_long", "The URL is too long"}};
const problem_kind UNSUPPORTED_ENCODING[] = {
    {415, "unsupported_encoding", "The body's encoding is not supported"}};
const problem_kind INVALID_REQUEST[] = {{422, "invalid_request", "A field is missing or wrong"}};
const problem_kind INVALID_PUZZLE[] = {{422, "invalid_puzzle", "The puzzle breaks its rules"}};
const problem_kind LIMIT_EXCEEDED[] = {{422, "limit_exceeded", "The request is past a limit"}};
const problem_kind TOO_MANY_REQUESTS[] = {
    {429, "too_many_requests", "The API key has too much work waiting"}};
const problem_kind HEADERS_TOO_LARGE[] = {{431, "headers_too_large", "The headers are too large"}};
const problem_kind INTERNAL_ERROR[] = {{500, "internal_error", "Internal error"}};
const problem_kind OVERLOADED[] = {{503, "overloaded", "The server is overloaded"}};
const problem_kind SHUTTING_DOWN[] = {{503, "shutting_down", "The server is shutting down"}};
const problem_kind STORE_UNAVAILABLE[] = {{503, "store_unavailable", "The store is unavailable"}};
const problem_kind STORE_FULL[] = {{503, "store_full", "The store is full"}};

const problem OUT_OF_MEMORY = {.code = OVERLOADED, .detail = NO_MEMORY_DETAIL};

/* A problem has neither a detail nor an error only if there was no memory to note one. */
const char *problem_detail(const problem *p) {
    if (p->detail) {
        return p->detail;
    }
    return p->report.errors.count > 0 ? p->report.errors.items[0].detail : NO_MEMORY_DETAIL;
}

bool is_fault_of_board(const problem *p) {
    for (size_t i = 0; i < p->report.errors.count; i++) {
        if (strcmp(p->report.errors.items[i].code, INVALID_REQUEST->name) == 0) {
            return false;
        }
    }
    return p->code == INVALID_PUZZLE || (p->code == LIMIT_EXCEEDED && p->report.over_limit);
}

void write_fault(buffer *out, const pz_fault *fault) {
    json_add_string(out, "code", fault->code);
    json_add_string(out, "detail", fault->detail);
    if (fault->field) {
        json_add_string(out, "pointer", fault->field);
    }
    if (fault->cell.row >= 0) {
        json_add_int(out, "row", fault->cell.row);
    }
    if (fault->cell.col >= 0) {
        json_add_int(out, "col", fault->cell.col);
    }
    if (fault->line > 0) {
        json_add_int(out, "line", (int64_t)fault->line);
    }
}

void write_faults(buffer *out, const char *key, const pz_faults *faults) {
    json_add_raw(out, key, "[");
    for (size_t i = 0; i < faults->count; i++) {
        json_add_raw(out, NULL, "{");
        write_fault(out, &faults->items[i]);
        put_char(out, '}');
    }
    put_char(out, ']');
}

void write_problem(buffer *out, const char *key, const problem *p) {
    const pz_faults *errors = &p->report.errors;
    p = p->detail || errors->count > 0 ? p : &OUT_OF_MEMORY;
    json_add_raw(out, key, "{");
    put_format(out, "\"type\":\"urn:puzzled:problem:%s\"", p->code->name);
    json_add_string(out, "title", p->code->title);
    json_add_int(out, "status", p->code->status);
    json_add_string(out, "code", p->code->name);
    json_add_string(out, "detail", problem_detail(p));
    if (errors->count > 0) {
        write_faults(out, "errors", errors);
    }
    if (p->report.warnings.count > 0) {
        write_faults(out, "warnings", &p->report.warnings);
    }
    put_char(out, '}');
}

void reply_with_problem(api_reply *reply, const problem *p) {
    static char last_resort[] =
        "{\"type\":\"urn:puzzled:problem:overloaded\",\"title\":\"The server is overloaded\","
        "\"status\":503,\"code\":\"overloaded\",\"detail\":\"" NO_MEMORY_DETAIL "\"}\n";
    if (reply->body.bytes != last_resort) {
        buffer_clear(&reply->body);
        write_problem(&reply->body, NULL, p);
        put_char(&reply->body, '\n');
    }
    bool whole = !reply->body.failed && (p->detail || p->report.errors.count > 0);
    if (!whole) {
        reply->body =
            (buffer){.bytes = last_resort, .size = sizeof last_resort - 1, .failed = true};
    }
    reply->warnings.size = 0;
    reply->status = (whole ? p->code : OVERLOADED)->status;
    reply->outcome = (whole ? p->code : OVERLOADED)->name;
    reply->content_type = "application/problem+json";
}

void reply_with_error(api_reply *reply, problem_code code, const char *format, ...) {
    char detail[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    reply_with_problem(reply, &(problem){.code = code, .detail = detail});
}
