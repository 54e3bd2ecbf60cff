/* Lists all that is wrong with a puzzle, or with each puzzle of a collection. */
#include "api/board_input.h"
#include "api/puzzle.h"
#include "json/writer.h"

typedef struct {
    buffer errors, warnings; /* the elements of the two arrays */
    size_t valid_count;
    const void *puzzle; /* the last that was read */
} findings;

/* Rows that run lengths have joined are all on one line. */
static bool has_a_line_a_row(const pz_board_text *board) {
    return !memchr(board->rows.bytes, '|', board->rows.size);
}

static void add_faults(buffer *out, const pz_faults *faults, const pz_board_text *board,
                       size_t item) {
    bool rows_are_lines = board && faults->count > 0 && has_a_line_a_row(board);
    for (size_t i = 0; i < faults->count; i++) {
        int row = faults->items[i].cell.row;
        json_add_raw(out, NULL, "{");
        write_fault(out, &faults->items[i]);
        if (board) {
            json_add_int(out, "item", (int64_t)item);
            json_add_int(out, "line", (int64_t)board->line + (rows_are_lines && row > 0 ? row : 0));
        }
        if (board && board->title.size > 0) {
            json_add_text(out, "title", board->title);
        }
        put_char(out, '}');
    }
}

/* After a stop, some fault may have gone unseen or found no memory. */
static bool is_complete(call *c) {
    bool complete = pz_budget_stopped_by(c->budget) == PZ_NOT_STOPPED;
    if (!complete && is_fault_of_board(&c->problem)) {
        c->problem = (problem){0};
    }
    return complete;
}

/* False if the fault is the request's and not the puzzle's, or the budget stopped it. */
static bool check_board(call *c, size_t item, findings *f) {
    f->puzzle = c->puzzle->read(c);
    const pz_faults *errors = &c->problem.report.errors;
    if (!is_complete(c) || (!f->puzzle && !is_fault_of_board(&c->problem))) {
        return false;
    }
    add_faults(&f->errors, errors, c->board, item);
    add_faults(&f->warnings, &c->problem.report.warnings, c->board, item);
    f->valid_count += f->puzzle != NULL;
    c->problem = (problem){0};
    return true;
}

static bool check_boards(call *c, findings *f, size_t *count) {
    pz_collection boards = {0};
    if (!find_boards(c, &boards)) {
        if (!is_complete(c) || !is_fault_of_board(&c->problem)) {
            return false;
        }
        add_faults(&f->errors, &c->problem.report.errors, NULL, 0);
        return true;
    }
    *count = boards.count ? boards.count : 1;
    for (size_t item = 0; item < *count; item++) {
        c->board = boards.count ? &boards.boards[item] : NULL;
        if (!check_board(c, item, f) || !pz_budget_spend(c->budget, 256)) {
            return false;
        }
    }
    return true;
}

static void write_list(buffer *out, const char *key, buffer *elements) {
    json_add_raw(out, key, "[");
    put_bytes(out, elements->bytes, elements->size);
    put_char(out, ']');
    out->failed = out->failed || elements->failed;
}

static bool answer_validate(call *c, bool opened, api_reply *reply) {
    findings f = {.errors = {.budget = c->budget}, .warnings = {.budget = c->budget}};
    size_t count = 0;
    c->board_is_enough = c->reading.notes_tidying = true;
    if (!opened || !call_apply_options(c, c->request->received_ns, INT64_MAX) ||
        !check_boards(c, &f, &count)) {
        return false;
    }
    buffer *out = &reply->body;
    put_char(out, '{');
    json_add_string(out, "puzzle", c->puzzle->name);
    json_add_bool(out, "valid", f.errors.size == 0);
    json_add_int(out, "count", (int64_t)count);
    json_add_int(out, "valid_count", (int64_t)f.valid_count);
    if (count == 1 && f.puzzle) {
        c->puzzle->describe(out, f.puzzle);
    }
    write_list(out, "errors", &f.errors);
    write_list(out, "warnings", &f.warnings);
    put(out, "}\n");
    return true;
}

const operation VALIDATE = {.method = "POST",
                            .name = "validate",
                            .time_field = "time_limit_ms",
                            .default_time_ms = DEFAULT_TIME_MS,
                            .answer = answer_validate};
