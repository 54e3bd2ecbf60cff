#include "api/batch.h"

#include "api/board_input.h"
#include "api/fields.h"
#include "api/solve.h"
#include "json/writer.h"

const operation BATCH = {.method = "POST",
                         .name = "batch",
                         .fields = (const char *const[]){"items", "batch_time_limit_ms", NULL},
                         .may_be_job = true,
                         .time_field = "batch_time_limit_ms",
                         .default_time_ms = DEFAULT_BATCH_TIME_MS};

static bool open_items(batch *b) {
    call *c = &b->call;
    b->items = field_in_json(c, "items");
    if (!json_is_array(b->items)) {
        return refuse(c, INVALID_REQUEST, "items",
                      "The field items must be an array of solve requests, in a JSON body.");
    }
    b->count = json_array_size(b->items);
    return !c->puzzle->share || c->puzzle->share(c);
}

/* What is wrong with the options, or with a text that holds no board, is wrong with the whole. */
static bool open_text(batch *b) {
    call *c = &b->call;
    if (!find_boards(c, &b->boards)) {
        return false;
    }
    b->count = b->boards.count ? b->boards.count : 1;
    call trial = *c;
    trial.board = b->boards.count ? b->boards.boards : NULL;
    bool is_read = c->puzzle->read(&trial) != NULL;
    call_close(&trial);
    if (is_read || (trial.board && (!has_problem(&trial) || is_fault_of_board(&trial.problem)))) {
        return true;
    }
    c->problem = trial.problem;
    return false;
}

/* An item that is never started still takes about a microsecond to answer, and there may be
 * 100,000 of them. */
static void leave_time_to_write(batch *b, int64_t time_ms) {
    int64_t needed = (int64_t)b->count * 1000;
    int64_t most = time_ms * NS_PER_MS / 2;
    b->deadline_ns -= needed < most ? needed : most;
}

bool batch_open(batch *b, const api_request *request, pz_budget *budget, api_reply *reply) {
    *b = (batch){0};
    call *c = &b->call;
    int64_t time_ms = DEFAULT_BATCH_TIME_MS;
    bool opened =
        call_open(c, request, budget) && call_apply_options(c, request->received_ns, INT64_MAX);
    if (opened) {
        bool has_limit =
            get_time_limit(c, "batch_time_limit_ms", &time_ms) || request->role == DIRECT;
        b->deadline_ns = has_limit ? request->received_ns + time_ms * NS_PER_MS : INT64_MAX;
        pz_budget_set_deadline(budget, b->deadline_ns);
        pz_budget_limit_memory(budget, SIZE_MAX);
        opened = !has_problem(c) && (is_given(c, "items") ? open_items(b) : open_text(b));
    }
    if (!opened) {
        reply_with_problem(reply, problem_of(c));
        call_close(c);
    } else if (request->role == DIRECT) {
        leave_time_to_write(b, time_ms);
    }
    return opened;
}

static bool check_item(call *c) {
    if (!c->item) {
        return true;
    }
    if (!json_is_object(c->item)) {
        return refuse(c, INVALID_REQUEST, NULL, "An item must be an object, such as %s.",
                      c->puzzle->example);
    }
    const json_t *id = json_object_get(c->item, "id");
    if (id && !json_is_string(id) && !json_is_number(id) && !json_is_null(id)) {
        refuse(c, INVALID_REQUEST, "id", "The field id must be a string or a number.");
    }
    return check_field_names(c);
}

static void write_labels(buffer *out, const call *c, size_t index) {
    const json_t *id = json_object_get(c->item, "id");
    if (c->request->format == REPLY_NDJSON) {
        json_add_int(out, "item", (int64_t)index);
    }
    if (json_is_string(id) || json_is_number(id)) {
        json_add_scalar(out, "id", id);
    }
    if (c->board && c->board->title.size > 0) {
        json_add_text(out, "title", c->board->title);
    }
}

static void write_result(buffer *out, const call *c, size_t index, const solving *s,
                         const problem *p) {
    if (c->request->format == REPLY_TEXT) {
        p ? put(out, "error\n") : write_cost_line(out, c, &s->result);
        return;
    }
    put_char(out, '{');
    write_labels(out, c, index);
    p ? write_problem(out, "error", p) : write_solving(out, c, s);
    put(out, c->request->format == REPLY_NDJSON ? "}\n" : "}");
}

uint64_t batch_answer_item(const batch *b, size_t index, pz_budget *budget, buffer *out) {
    call c = b->call;
    c.budget = budget;
    c.problem = (problem){0};
    c.held_map = NULL;
    c.item = json_array_get(b->items, index);
    c.item_index = c.item ? (int)index : TOP_LEVEL;
    c.board = b->boards.count ? &b->boards.boards[index] : NULL;
    solving s = {0};
    const problem *p = &OUT_OF_MEMORY;
    if (budget) {
        bool ready = check_item(&c) && call_apply_options(&c, pz_now_ns(), b->deadline_ns) &&
                     !pz_budget_expired(budget);
        p = solve_call(&c, ready, &s) ? NULL : problem_of(&c);
    }
    write_result(out, &c, index, &s, p);
    call_close(&c);
    return s.result.expanded;
}
