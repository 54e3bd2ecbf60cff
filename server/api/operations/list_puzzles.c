/* The operation GET /v1/puzzles: lists the puzzles, their operations, and the limits. */
#include "api/generator.h"
#include "api/puzzle.h"
#include "json/writer.h"

static void write_puzzle(buffer *out, const puzzle_descriptor *puzzle) {
    json_add_raw(out, NULL, "{");
    json_add_string(out, "name", puzzle->name);
    json_add_string(out, "summary", puzzle->summary);
    json_add_raw(out, "operations", "[");
    for (size_t i = 0; operation_of(puzzle, i); i++) {
        const operation *op = operation_of(puzzle, i);
        if (strcmp(op->method, "DELETE") != 0 && op != &GENERATE_BY_GET) {
            json_add_string(out, NULL, op->name);
        }
    }
    put_char(out, ']');
    json_add_raw(out, "limits", puzzle->limits);
    json_add_raw(out, "example", puzzle->example);
    put_char(out, '}');
}

static bool list_puzzles(buffer *out, call *c, const answer *a) {
    (void)a;
    put(out, "\"version\":\"" PZ_VERSION "\",\"puzzles\":[");
    for (const puzzle_descriptor *const *puzzle = PUZZLES; *puzzle; puzzle++) {
        write_puzzle(out, *puzzle);
    }
    put(out, "],\"limits\":{");
    json_add_int(out, "body_bytes", (int64_t)c->request->service->max_body_bytes);
    json_add_int(out, "time_limit_ms", c->request->service->max_time_ms);
    json_add_int(out, "job_time_limit_ms", c->request->service->max_job_time_ms);
    json_add_int(out, "batch_items", MAX_BATCH_ITEMS);
    json_add_int(out, "json_depth", MAX_JSON_DEPTH);
    put_char(out, '}');
    return true;
}

const operation LIST_PUZZLES = {.method = "GET", .name = "puzzles", .write_json = list_puzzles};
